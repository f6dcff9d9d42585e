import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { CommandShell, type Ending, patternFor } from "./command-shell.ts";
import { WATCH_PATTERN } from "./scripts.ts";
import { WatchedProcess } from "./watched-process.ts";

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
  /** The next command's shell, and the state of things that it was started in. */
  #spare: { shell: CommandShell; state: string } | undefined;
  #isClosed = false;

  constructor(env: Record<string, string>) {
    this.#env = env;
  }

  /** `onOutput` gets stdout and stderr in order, in whole characters, also after the shell has exited. */
  async start(command: string, cwd: string, onOutput: (text: string) => void): Promise<RunningCommand> {
    if (command.includes("\0")) throw new Error("The command contains a NUL character. Write it as an escape.");
    if (!this.#sessionWatcher?.isWatching) this.#sessionWatcher = this.#watch(patternFor(this.#mark));
    const shell = this.#takeSpare(cwd) ?? this.#openShell(cwd);
    const { watched, pattern, ended } = shell;
    this.#watched.add(watched);
    void watched.gone.then(() => this.#watched.delete(watched));

    await shell.run(command, onOutput);
    return {
      ended,
      stop: async () => {
        // A watcher leaves once its group is empty, but a daemon may have outlived the group.
        if (!watched.isWatching) await this.#watch(pattern).stop();
        await watched.stop();
        await ended;
      },
    };
  }

  /** Starts the next command's shell while the model thinks. That start takes longer than a small command does. */
  prepare(cwd: string): void {
    // bash runs the file that BASH_ENV names as it starts, and that must see things as the command will.
    if (this.#spare || this.#isClosed || this.#env.BASH_ENV) return;
    try {
      this.#spare = { state: this.#stateIn(cwd), shell: this.#openShell(cwd) };
    } catch {
      // The next command will meet the same fault, and can report it.
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#spare?.shell.discard(), ...[...this.#watched].map((watched) => watched.stop())]);
    await this.#sessionWatcher?.stop();
  }

  #takeSpare(cwd: string): CommandShell | undefined {
    const spare = this.#spare;
    const isFit = spare?.shell.isSound && spare.state === this.#stateIn(cwd);
    this.#spare = undefined;
    if (isFit) return spare.shell;
    void spare?.shell.discard();
    return undefined;
  }

  /** A hook can change the environment, and a folder can be replaced by another of its name. */
  #stateIn(cwd: string): string {
    const { dev, ino } = statSync(cwd);
    return JSON.stringify([cwd, dev, ino, this.#env]);
  }

  #openShell(cwd: string): CommandShell {
    return new CommandShell(this.#mark, `${++this.#started}x`, { cwd, env: { ...this.#env, ...UNATTENDED, PWD: cwd } });
  }

  #watch(pattern: string): WatchedProcess {
    return new WatchedProcess(WATCH_PATTERN, [pattern], { cwd: "/", env: this.#env }, "ignore");
  }
}
