import type { Host, Settings } from "@haru/agent-sdk";
import type { Home } from "./home.ts";
import type { Programs } from "./programs/types.ts";

export interface LifeOptions {
  /** Whether the session recalls and writes memory. Program skills and their histories work either way. */
  memory: boolean;
  /** Where the user is, for the daily log, such as `terminal`. */
  channel: string;
  /** What the model is told of that place, such as how to write for it. */
  style?: string;
  /** The prompt holds piped input, which may be anybody's words. */
  hasPipedInput?: boolean;
}

/** What the parts of one session's assistant share. */
export interface Life extends LifeOptions {
  host: Host;
  /** The root of the git repository that the session works in, if there is one. */
  repository: string | undefined;
  programs: Programs;
}

/** What work outside a session starts from, such as a subcommand. */
export interface Place extends Home {
  cwd: string;
  /** The user's own, never a project's. */
  settings: Settings;
}
