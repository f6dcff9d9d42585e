import {
  type AgentEvent,
  type Approver,
  type Content,
  type ModelInfo,
  messageOf,
  runTurn,
  type TurnEnd,
  textBlock,
} from "@haru/agent-core";
import { type Entry, entriesOf, type PermissionMode, usageOf } from "@haru/agent-sessions";
import type { Command, CommandResult } from "./commands/command.ts";
import { builtInCommands, parseCommand } from "./commands/registry.ts";
import { checkMode, configure, type Setup } from "./configure.ts";
import { describeRetry } from "./describe.ts";
import { Listeners } from "./listeners.ts";
import type { SessionParts } from "./parts.ts";
import type { SessionOptions, SessionTotals, TurnResult } from "./session-types.ts";
import { turnResult } from "./turn-result.ts";
import { assemble } from "./wiring/assemble.ts";
import type { Owner } from "./wiring/base.ts";

type Outcome = { end: TurnEnd; command?: CommandResult };

const denyAll: Approver = async () => ({ allow: false });

/** One conversation with haru. Every front end drives it, and hears of it, through this class alone. */
export class InteractiveSession {
  readonly commands: Command[] = builtInCommands(() => this.#startOver());
  readonly #options: SessionOptions;
  readonly #setup: Setup;
  readonly #listeners = new Listeners();
  readonly #owner: Owner = {
    mode: () => this.#mode,
    leavePlanMode: () => this.setPermissionMode("default"),
    warn: (text) => this.#listeners.emit({ type: "notice", text }),
  };
  #parts!: SessionParts;
  #mode: PermissionMode;
  #turn: { controller: AbortController; finished: Promise<unknown> } | undefined;
  #closed: Promise<void> | undefined;

  /** Throws a `ConfigError` when the user has something to fix, such as a missing key. */
  static async create(options: SessionOptions): Promise<InteractiveSession> {
    const setup = await configure(options);
    const session = new InteractiveSession(options, setup);
    for (const warning of setup.warnings) session.#owner.warn(warning);
    session.#parts = await assemble(options, setup, session.#owner);
    await setup.configuration.markWarned();
    return session;
  }

  private constructor(options: SessionOptions, setup: Setup) {
    this.#options = options;
    this.#setup = setup;
    this.#mode = setup.mode;
  }

  get id(): string {
    return this.#parts.timeline.sessionId;
  }

  get name(): string | undefined {
    return entriesOf(this.#parts.timeline.all, "name").at(-1)?.name;
  }

  /** Whether there is a file to resume. */
  get isSaved(): boolean {
    return this.#parts.path !== undefined && this.#parts.timeline.all.length > 0;
  }

  get cwd(): string {
    return this.#parts.cwd;
  }

  get model(): ModelInfo {
    return this.#parts.models.current.info;
  }

  /** The conversation as it now stands. */
  get entries(): readonly Entry[] {
    return this.#parts.timeline.entries;
  }

  get permissionMode(): PermissionMode {
    return this.#mode;
  }

  /** Applies from the next call that is judged, also in the middle of a turn. */
  setPermissionMode(mode: PermissionMode): void {
    checkMode(mode, this.#setup.configuration);
    this.#mode = mode;
  }

  /** The first listener also hears the notices from start-up. Returns a function that unsubscribes. */
  subscribe(listener: (event: AgentEvent) => void): () => void {
    return this.#listeners.add(listener);
  }

  totals(): SessionTotals {
    return { usage: usageOf(this.#parts.timeline.all), context: this.#parts.compactor.meter() };
  }

  /** Runs one turn or slash command. One that fails still resolves; its result says why. */
  async send(prompt: string | Content[]): Promise<TurnResult> {
    if (this.#closed) throw new Error("The session is closed.");
    if (this.#turn) throw new Error("A turn is already running. Wait for it, or interrupt it first.");
    const content = typeof prompt === "string" ? [textBlock(prompt.toWellFormed())] : prompt;
    if (content.every((block) => block.type === "text" && !block.text.trim())) throw new Error("The prompt is empty.");

    const { timeline } = this.#parts;
    const [started, firstEntry] = [Date.now(), timeline.all.length];
    const controller = new AbortController();
    const called = typeof prompt === "string" ? parseCommand(prompt, this.commands) : undefined;
    const finished = this.#parts.lifecycle
      .beforeTurn(controller.signal)
      .then(() => (called ? this.#runCommand(called, controller.signal) : this.#runTurn(content, controller.signal)));
    this.#turn = { controller, finished };
    try {
      const { end, command } = await finished;
      const result = turnResult(timeline.all.slice(firstEntry), end, Date.now() - started, this.#parts.cwd);
      return command ? { ...result, command, text: command.text } : result;
    } finally {
      this.#turn = undefined;
      if (this.#options.approve) this.#parts.lifecycle.awaitUser();
    }
  }

  /** Stops the running turn: its request, its commands, its hooks and any open approval. */
  interrupt(): void {
    this.#turn?.controller.abort();
  }

  /** Stops the running turn and ends every process that the session started. `reason` is for SessionEnd hooks. */
  close(reason: "prompt_input_exit" | "other" = "other"): Promise<void> {
    this.interrupt();
    this.#closed ??= Promise.allSettled([this.#turn?.finished]).then(async () => {
      await this.#parts.lifecycle.end(reason);
      await this.#parts.close();
    });
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #runTurn(prompt: Content[], signal: AbortSignal): Promise<Outcome> {
    const { models, conversation, gate, budget, lifecycle, timeline } = this.#parts;
    conversation.beginTurn(prompt);
    const ports = {
      model: models.current,
      context: conversation,
      tools: gate,
      approve: lifecycle.notifying(this.#options.approve ?? denyAll),
      memory: {
        turnFinished(end: TurnEnd) {
          budget.announce();
          timeline.append({ type: "turn_end", end });
        },
      },
      limit: () => budget.check(),
      emit: (event: AgentEvent) => {
        if (event.type === "retry") timeline.append({ type: "note", topic: "retry", text: describeRetry(event) });
        this.#listeners.emit(event);
      },
    };
    return { end: await runTurn(ports, signal) };
  }

  async #runCommand({ command, args }: { command: Command; args: string }, signal: AbortSignal): Promise<Outcome> {
    const outcome = await command.run(args, { parts: this.#parts, signal, choose: this.#options.choose }).then(
      (result): Outcome => ({ end: { reason: "completed" }, command: result }),
      (error: unknown): Outcome => ({
        end: signal.aborted ? { reason: "interrupted" } : { reason: "stopped", message: messageOf(error) },
      }),
    );
    this.#listeners.emit({ type: "turn_end", end: outcome.end });
    return outcome;
  }

  async #startOver(): Promise<void> {
    const old = this.#parts;
    const fresh = { continue: false, resume: undefined, fork: false, name: undefined, sessionId: undefined };
    await old.lifecycle.end("clear");
    this.#parts = await assemble(
      { ...this.#options, ...fresh, model: old.models.current },
      this.#setup,
      this.#owner,
      "clear",
    );
    await old.close();
  }
}
