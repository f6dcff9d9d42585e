import { isDeepStrictEqual } from "node:util";
import {
  type AgentEvent,
  type Environment,
  HookProcesses,
  type InteractiveSession,
  messageOf,
  type Settings,
} from "@haru/agent-sdk";
import { statusInput } from "./command-input.ts";
import { statusLinesOf } from "./command-output.ts";
import { readGitHead } from "./git-head.ts";

export interface StatusState {
  branch?: string;
  /** What the user's command printed. It replaces haru's own line. */
  custom?: string[];
  /** Why the user's command gave nothing. */
  problem?: string;
}

type StatusCommand = NonNullable<Settings["statusLine"]>;

const DEBOUNCE_MS = 300;
const TIMEOUT_S = 10;
/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;
/** A compaction ends with a notice, or with the end of its command. */
const TRIGGERS = new Set<AgentEvent["type"]>(["reply", "notice", "turn_end", "changed"]);

/** Keeps up to date what the status line takes from outside: the git branch, and the output of the user's command. */
export class StatusLine {
  state: StatusState = {};
  readonly #session: InteractiveSession;
  readonly #env: Environment;
  readonly #changed: () => void;
  readonly #openedAt = performance.now();
  #size = { COLUMNS: "80", LINES: "24" };
  #processes: HookProcesses | undefined;
  #timer: NodeJS.Timeout | undefined;
  #run: { controller: AbortController; finished: Promise<void> } | undefined;
  #unsubscribe: (() => void) | undefined;
  #isClosed = false;

  constructor(session: InteractiveSession, env: Environment, changed: () => void) {
    this.#session = session;
    this.#env = env;
    this.#changed = changed;
    this.#schedule(0);
  }

  resize(columns: number, rows: number): void {
    const size = { COLUMNS: String(columns), LINES: String(rows) };
    if (isDeepStrictEqual(size, this.#size)) return;
    this.#size = size;
    if (this.#run) this.refresh();
  }

  /** Requests that come close together make one run. */
  refresh(): void {
    this.#schedule(DEBOUNCE_MS);
  }

  /** Ends the command, and whatever it left running. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#unsubscribe?.();
    clearTimeout(this.#timer);
    this.#run?.controller.abort();
    await this.#run?.finished;
    await this.#processes?.close();
  }

  #schedule(delayMs: number): void {
    if (this.#isClosed) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#start(), Math.min(delayMs, MAX_DELAY_MS)).unref();
  }

  #start(): void {
    this.#timer = undefined;
    // Not in the constructor: the first listener is given the notices from start-up, which are the transcript's.
    this.#unsubscribe ??= this.#session.subscribe(({ type }) => {
      if (TRIGGERS.has(type)) this.refresh();
    });
    const previous = this.#run;
    previous?.controller.abort();
    const controller = new AbortController();
    const finished = Promise.resolve(previous?.finished).then(() => this.#update(controller.signal));
    this.#run = { controller, finished };
  }

  async #update(signal: AbortSignal): Promise<void> {
    const { settings, allowsHooks } = this.#session.host.setup.configuration;
    const command = allowsHooks ? settings.statusLine : undefined;
    const head = await readGitHead(this.#session.cwd);
    const input = (): Promise<string> => statusInput(this.#session, head, performance.now() - this.#openedAt);
    const state = { branch: head.branch, ...(command && (await this.#execute(command, input, signal))) };
    if (signal.aborted) return;
    // Counted from the end of a run, so that a slow command is never cancelled by its own interval.
    if (command?.refreshInterval && !this.#timer) this.#schedule(1000 * command.refreshInterval);
    if (isDeepStrictEqual(state, this.state)) return;
    this.state = state;
    this.#changed();
  }

  async #execute(
    { command, padding = 0 }: StatusCommand,
    input: () => Promise<string>,
    signal: AbortSignal,
  ): Promise<StatusState> {
    const { cwd, host } = this.#session;
    const env = { ...host.agent.workspace.env, ...this.#size, CLAUDE_PROJECT_DIR: cwd };
    const timeout = AbortSignal.timeout(1000 * TIMEOUT_S);
    const failed = (why: string): StatusState => ({ problem: `The status line command failed: ${why}` });
    try {
      this.#processes ??= new HookProcesses(env);
      const launch = { argv: ["bash", "--norc", "-c", command], stdin: `${await input()}\n`, cwd, env };
      const ending = await this.#processes.run(launch, AbortSignal.any([signal, timeout]));
      if ("failure" in ending) return failed(ending.failure);
      const lines = statusLinesOf(ending.stdout, !this.#env.NO_COLOR);
      // A script often ends on a test that is false, having printed all that it meant to.
      if (ending.code !== 0 && lines.length === 0)
        return failed(ending.stderr.trim().split("\n", 1)[0] || `exit ${ending.code}`);
      return { custom: lines.map((line) => " ".repeat(Math.min(padding, Number(this.#size.COLUMNS))) + line) };
    } catch (error) {
      return failed(timeout.aborted ? `it took more than ${TIMEOUT_S} s` : messageOf(error));
    }
  }
}
