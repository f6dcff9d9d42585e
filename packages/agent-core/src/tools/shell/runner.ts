import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { createReportReader } from "./reports.ts";
import { RUN, SUPERVISE, WATCH_PATTERN } from "./scripts.ts";
import { WatchedProcess } from "./watched-process.ts";

export interface Ending {
  /** Null if the shell was killed together with the process that reports for it. */
  exitCode: number | null;
  /** Where the shell ended up, if it could say. */
  directory?: string;
}

export interface RunningCommand {
  /** Settles when the shell exits, whoever still holds its output. */
  ended: Promise<Ending>;
  /** Ends the command and all that it started. */
  stop(): Promise<void>;
}

/** Nobody is there to answer a prompt, leave an editor or turn a page. */
const UNATTENDED: Record<string, string> = {
  TERM: "dumb",
  EDITOR: "true",
  VISUAL: "true",
  GIT_EDITOR: "true",
  GIT_SEQUENCE_EDITOR: "true",
  PAGER: "cat",
  GIT_PAGER: "cat",
  MANPAGER: "cat",
  GIT_TERMINAL_PROMPT: "0",
  SSH_ASKPASS_REQUIRE: "never",
  // gpg's agent would open the terminal named here and read the user's keys.
  GPG_TTY: "/dev/null",
};

/** Starts commands, and answers for every process that they leave behind. */
export class Runner {
  readonly #env: Record<string, string>;
  /** Descendants inherit this variable, which finds those that leave their process group. */
  readonly #mark = `HARU_TASK_${randomBytes(8).toString("hex")}`;
  readonly #watched = new Set<WatchedProcess>();
  #sessionWatcher: WatchedProcess | undefined;
  #started = 0;

  constructor(env: Record<string, string>) {
    this.#env = env;
  }

  /** `onOutput` gets stdout and stderr in order, in whole characters, also after the shell has exited. */
  async start(command: string, cwd: string, onOutput: (text: string) => void): Promise<RunningCommand> {
    if (command.includes("\0")) throw new Error("The command contains a NUL character. Write it as an escape.");
    // The brackets keep a pattern from matching the command lines that hold it.
    const pattern = `${this.#mark}[=]`;
    const label = `${++this.#started}x`;
    const token = randomBytes(8).toString("hex");
    const place = { cwd, env: { ...this.#env, ...UNATTENDED, PWD: cwd } };

    if (!this.#sessionWatcher?.isWatching) this.#sessionWatcher = this.#watch(pattern);
    const watched = new WatchedProcess(SUPERVISE, [pattern + label, this.#mark, label, token, RUN], place, "pipe");
    this.#watched.add(watched);
    void watched.gone.then(() => this.#watched.delete(watched));
    const { child } = watched;
    child.on("exit", () => watched.dismissIfIdle());

    const { promise: ended, resolve: end } = Promise.withResolvers<Ending>();
    let directory: string | undefined;
    const read = createReportReader(token, {
      output: onOutput,
      directory: (path) => {
        directory = path;
      },
      exit: (exitCode) => end({ exitCode, directory }),
    });
    const output = child.stdout as Socket | null;
    output?.on("data", read).on("close", () => end({ exitCode: null }));
    // A shell that dies before reading shows in how it ended.
    child.stdin?.on("error", () => {}).end(`${command}\0`);

    await new Promise<void>((resolve, reject) => {
      child.on("spawn", resolve);
      child.on("error", (error) => reject(new Error(`Could not start bash in ${cwd}: ${error.message}`)));
    });
    // What the command leaves running must not keep haru alive.
    void ended.then(() => output?.unref());
    return {
      ended,
      stop: async () => {
        // A watcher leaves once its group is empty, but a daemon may have outlived the group.
        if (!watched.isWatching) await this.#watch(pattern + label).stop();
        await watched.stop();
        await ended;
      },
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#watched].map((watched) => watched.stop()));
    await this.#sessionWatcher?.stop();
  }

  #watch(pattern: string): WatchedProcess {
    return new WatchedProcess(WATCH_PATTERN, [pattern], { cwd: "/", env: this.#env }, "ignore");
  }
}
