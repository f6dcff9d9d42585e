/** What a service manager is told to keep running. */
export interface Job {
  executable: string;
  /** None of it is secret. */
  env: Record<string, string>;
}

export interface JobState {
  /** `retrying`: it ended, and will be started again. */
  status: "running" | "retrying" | "stopped" | "failed";
  pid?: number;
}

/** systemd or launchd, for one home. */
export interface Manager {
  name: "systemd" | "launchd";
  /** The unit or the property list. The service is installed if this exists. */
  file: string;
  /** The command that shows the service's log. */
  logCommand: string;
  render(job: Job): Promise<string>;
  executableIn(text: string): string | undefined;
  /** Starts it afresh from its file, now and at each boot. */
  start(): Promise<void>;
  /** Stops it, and deletes its file. */
  remove(): Promise<void>;
  state(): Promise<JobState>;
  /** Why it would not be running after a logout or a restart, and what to do. */
  caveats(): Promise<string[]>;
}
