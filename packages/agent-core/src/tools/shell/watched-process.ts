import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";

export interface SpawnPlace {
  cwd: string;
  env: Record<string, string>;
}

/** A bash script in a session of its own, with no terminal, and haru's end of its watcher's descriptor. */
export class WatchedProcess {
  readonly child: ChildProcess;
  /** Settles once the watcher has gone, with its work done. */
  readonly gone: Promise<void>;
  readonly #lifeline: Socket | undefined;

  constructor(script: string, args: string[], place: SpawnPlace, stdio: "pipe" | "ignore") {
    // -p keeps the user's BASH_ENV and exported functions out of these scripts. The command still gets them.
    this.child = spawn("bash", ["--norc", "-p", "-c", script, "haru", ...args], {
      ...place,
      detached: true,
      stdio: [stdio, stdio, "ignore", "pipe"],
    });
    this.#lifeline = this.child.stdio?.[3] as Socket | undefined;
    this.gone = new Promise((resolve) => {
      this.child.on("error", () => resolve());
      this.#lifeline?.on("error", () => resolve()).on("close", () => resolve());
    });
    this.#lifeline?.resume().unref();
    this.child.unref();
  }

  /** Whether haru has yet to see the script exit. Until then, its id cannot belong to anyone else. */
  get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  get isWatching(): boolean {
    return this.#lifeline?.writable ?? false;
  }

  /** Has the watcher end its processes, and waits until it has. */
  async stop(): Promise<void> {
    this.#hangUp("");
    await this.gone;
    // A command can kill its own watcher.
    if (this.isRunning) this.#signalGroup("SIGKILL");
  }

  /** Ends a process group that has nothing to clean up, and lets the watcher go. */
  kill(): Promise<void> {
    if (this.isRunning) this.#signalGroup("SIGKILL");
    this.#hangUp("\n");
    return this.gone;
  }

  /** Lets the watcher go if nothing is left in the process group. */
  dismissIfIdle(): void {
    if (!this.#signalGroup(0)) this.#hangUp("\n");
  }

  #hangUp(message: string): void {
    if (this.isWatching) this.#lifeline?.ref().end(message);
  }

  #signalGroup(signal: NodeJS.Signals | 0): boolean {
    try {
      return this.child.pid !== undefined && process.kill(-this.child.pid, signal);
    } catch {
      return false;
    }
  }
}
