import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { createReportReader } from "./reports.ts";
import { RUN, SUPERVISE } from "./scripts.ts";
import { type SpawnPlace, WatchedProcess } from "./watched-process.ts";

export interface Ending {
  /** Null if the shell was killed together with the process that reports for it. */
  exitCode: number | null;
  /** Where the shell ended up, if it could say. */
  directory?: string;
}

/** A supervised shell for one command. It waits to be told the command, and until then keeps nobody alive. */
export class CommandShell {
  readonly watched: WatchedProcess;
  /** Matches the environment of all that the command starts. */
  readonly pattern: string;
  /** Settles when the shell exits, whoever still holds its output. */
  readonly ended: Promise<Ending>;
  readonly #output: Socket | null;
  readonly #failure: Promise<Error | undefined>;
  #onOutput: ((text: string) => void) | undefined;

  /** The command's processes get the variable `mark`, with the value `label`. */
  constructor(mark: string, label: string, place: SpawnPlace) {
    const token = randomBytes(8).toString("hex");
    this.pattern = patternFor(mark, label);
    this.watched = new WatchedProcess(SUPERVISE, [this.pattern, mark, label, token, RUN], place, "pipe");
    const { child } = this.watched;
    child.on("exit", () => this.watched.dismissIfIdle());
    // A shell that dies before reading shows in how it ended.
    child.stdin?.on("error", () => {});
    this.#failure = new Promise((resolve) => {
      child.on("spawn", () => resolve(undefined));
      child.on("error", (error) => resolve(new Error(`Could not start bash in ${place.cwd}: ${error.message}`)));
    });

    // What a failed spawn gives is no socket.
    this.#output = child.pid === undefined ? null : (child.stdout as Socket);
    this.ended = new Promise((resolve) => {
      let directory: string | undefined;
      const end = (exitCode: number | null): void => resolve({ exitCode, directory });
      const read = createReportReader(token, {
        output: (text) => this.#onOutput?.(text),
        directory: (path) => {
          directory = path;
        },
        exit: end,
      });
      this.#output?.on("data", read).on("close", () => end(null));
    });
    this.#output?.unref();
  }

  /** False once anybody has killed the shell or its watcher. */
  get isSound(): boolean {
    return this.watched.isRunning && this.watched.isWatching;
  }

  /** Resolves once the command is under way. */
  async run(command: string, onOutput: (text: string) => void): Promise<void> {
    this.#onOutput = onOutput;
    this.#output?.ref();
    this.watched.child.stdin?.end(`${command}\0`);
    const failure = await this.#failure;
    if (failure) throw failure;
    // What the command leaves running must not keep haru alive.
    void this.ended.then(() => this.#output?.unref());
  }

  /** Ends a shell that was given no command. */
  discard(): Promise<void> {
    return this.watched.kill();
  }
}

/** The brackets keep a pattern from matching the command lines that hold it. */
export function patternFor(mark: string, label = ""): string {
  return `${mark}[=]${label}`;
}
