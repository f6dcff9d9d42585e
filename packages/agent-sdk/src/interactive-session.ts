import {
  type AgentEvent,
  type Content,
  type Effort,
  type Job,
  type ModelInfo,
  messageOf,
  type TurnEnd,
  textBlock,
  textOf,
} from "@haru/agent-core";
import {
  type Entry,
  type Homes,
  type PermissionMode,
  type Prompt,
  type Settings,
  sessionNameOf,
  usageOf,
} from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { ActionCommand, Command, CommandContext, CommandResult } from "./commands/command.ts";
import { parseCommand } from "./commands/parse.ts";
import { switchModel } from "./commands/switch-model.ts";
import { settleOptions } from "./entry.ts";
import { EventQueue } from "./event-queue.ts";
import type { Mention } from "./extension.ts";
import type { Host } from "./host.ts";
import type { Listener } from "./listeners.ts";
import { attachMentions } from "./mentions.ts";
import { runAgentTurn } from "./run-turn.ts";
import { SessionHost } from "./session-host.ts";
import type { CreateOptions, SessionTotals, TurnOptions, TurnResult } from "./session-types.ts";
import { runShellTurn } from "./shell-turn.ts";
import { lateReceiptsOf, turnResult } from "./turn-result.ts";

type Outcome = { end: TurnEnd; command?: CommandResult };

/** One conversation with haru. Every front end drives it, and hears of it, through this class alone. */
export class InteractiveSession {
  readonly #host: SessionHost;
  readonly #afterClose = new Set<() => void>();
  #turn: { controller: AbortController; finished: Promise<unknown> } | undefined;
  #closed: Promise<void> | undefined;

  /** Throws a `ConfigError` when the user has something to fix, such as a missing key. */
  static async create({ signal, ...options }: CreateOptions = {}): Promise<InteractiveSession> {
    signal?.throwIfAborted();
    const session = new InteractiveSession(await SessionHost.open(settleOptions(options)));
    if (signal?.aborted) await session.close();
    signal?.throwIfAborted();
    // Whoever calls `close` still learns of a failure in it.
    session.#afterClose.add(onAbort(signal, () => void session.close().catch(() => {})));
    return session;
  }

  private constructor(host: SessionHost) {
    this.#host = host;
  }

  /** What commands and extensions work with: skills, subagents, servers, plugins and the conversation's parts. */
  get host(): Host {
    return this.#host;
  }

  get id(): string {
    return this.#agent.timeline.sessionId;
  }

  get name(): string | undefined {
    return sessionNameOf(this.#agent.timeline.all);
  }

  /** The session's file. Undefined when it is not kept. */
  get path(): string | undefined {
    return this.#agent.path;
  }

  /** Whether there is a file to resume. */
  get isSaved(): boolean {
    return this.path !== undefined && this.#agent.timeline.all.length > 0;
  }

  get cwd(): string {
    return this.#agent.cwd;
  }

  get homes(): Homes {
    return this.#host.setup.homes;
  }

  /** As merged from every file. A `changed` event follows a change. */
  get settings(): Settings {
    return this.#host.setup.configuration.settings;
  }

  get model(): ModelInfo {
    return this.#agent.models.current.info;
  }

  get effort(): Effort | undefined {
    return this.#agent.models.effort;
  }

  /** The conversation as it now stands. */
  get entries(): readonly Entry[] {
    return this.#agent.timeline.entries;
  }

  /** Skills and MCP prompts join them as they load. A `changed` event follows. */
  get commands(): Command[] {
    return this.#host.options.slashCommands === false ? [] : this.#host.commands();
  }

  get mentions(): Mention[] {
    return this.#host.extensions.flatMap((extension) => extension.mentions?.() ?? []);
  }

  get jobs(): Job[] {
    return this.#agent.shell.jobs();
  }

  /** The messages that wait for the next request, oldest first. */
  get queued(): Content[][] {
    return this.#agent.conversation.queue.map(({ content }) => content);
  }

  get permissionMode(): PermissionMode {
    return this.#host.mode();
  }

  /** Applies from the next call that is judged, also in the middle of a turn. */
  setPermissionMode(mode: PermissionMode): void {
    this.#host.setMode(mode);
  }

  /** Takes a name as /model does, and applies from the next request. Throws a `ConfigError` if there is no way to it. */
  async setModel(name: string): Promise<void> {
    this.#checkOpen();
    await switchModel(name, this.#commandContext(new AbortController().signal));
  }

  /** The first listener also hears the notices from start-up. Returns a function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    return this.#host.listeners.add(listener);
  }

  /** Every event from this call on, until the session closes or the loop is left. */
  events(): AsyncIterableIterator<AgentEvent> {
    const queue = new EventQueue(() => end());
    const unsubscribe = this.subscribe((event) => queue.push(event));
    const end = (): void => {
      unsubscribe();
      queue.end();
      this.#afterClose.delete(end);
    };
    if (this.#closed) end();
    else this.#afterClose.add(end);
    return queue;
  }

  totals(): SessionTotals {
    return { usage: usageOf(this.#agent.timeline.all), context: this.#agent.compactor.meter() };
  }

  /** Runs one turn or slash command. One that fails still resolves; its result says why. */
  async send(prompt: string | Content[], options: TurnOptions = {}): Promise<TurnResult> {
    const content = contentOf(prompt);
    return this.#runTurn(options, async (signal) => {
      if (options.isVerbatim) return { end: await runAgentTurn(this.#agent, { content }, signal) };
      const called = this.#host.options.slashCommands !== false && parseCommand(textOf({ content }), this.commands);
      if (!called) return { end: await runAgentTurn(this.#agent, this.#promptOf(content, false), signal, this.#host) };
      const { command, args } = called;
      if ("run" in command) return this.#runCommand(command, args, signal);
      const attach: Prompt["attach"] = (signal) => command.expand(args, this.#commandContext(signal));
      return { end: await runAgentTurn(this.#agent, { content, attach }, signal, this.#host) };
    });
  }

  /** Runs a shell command that the user typed, without the model, which learns of it with the next prompt. */
  shell(command: string, options: TurnOptions = {}): Promise<TurnResult> {
    const { channel } = this.#host.options;
    return this.#runTurn(options, async (signal) => ({
      end: await runShellTurn(this.#agent, command, signal, channel),
    }));
  }

  /** Leaves this conversation for a saved one. If that throws, this one goes on. */
  async resume(idOrName: string): Promise<void> {
    if (!idOrName.trim()) throw new Error("Give the id or the name of a session.");
    await this.#change("resume", idOrName.trim());
  }

  /** Goes on in a copy with a new `id`. The original stays as it is, and can be resumed. */
  fork(name = ""): Promise<void> {
    return this.#change("fork", name);
  }

  /**
   * Adds a message to the next request, and keeps the running turn going until it has been answered. A `delivered`
   * event follows. It is never taken as a command. If the turn ends early, the message stays queued.
   */
  queue(prompt: string | Content[]): void {
    this.#agent.conversation.queue.push(this.#promptOf(contentOf(prompt), true));
  }

  /** Takes back every message that has not been delivered. */
  takeQueued(): Content[][] {
    return this.#agent.conversation.queue.splice(0).map(({ content }) => content);
  }

  /** Runs a command that may run during a turn. Gives undefined, at once, for any other prompt. */
  runInstant(prompt: string): Promise<CommandResult> | undefined {
    const { command, args = "" } = parseCommand(prompt, this.commands) ?? {};
    if (!command || !("run" in command) || !command.isInstant) return undefined;
    return command.run(args, { host: this.#host, agent: this.#agent, signal: new AbortController().signal });
  }

  /** Stops the running turn: its request, its commands, its hooks, its subagents and any open approval. */
  interrupt(): void {
    this.#turn?.controller.abort();
  }

  /** Stops the running turn and ends every process that the session started. `reason` is for SessionEnd hooks. */
  close(reason: "prompt_input_exit" | "other" = "other"): Promise<void> {
    this.interrupt();
    this.#closed ??= Promise.allSettled([this.#turn?.finished])
      .then(() => this.#host.close(reason))
      .finally(() => {
        for (const end of this.#afterClose) end();
      });
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  get #agent(): Agent {
    return this.#host.agent;
  }

  #checkOpen(): void {
    if (this.#closed) throw new Error("The session is closed.");
  }

  async #exclusively<T>(work: (signal: AbortSignal) => Promise<T>, given?: AbortSignal): Promise<T> {
    this.#checkOpen();
    if (this.#turn) throw new Error("A turn is already running. Wait for it, or interrupt it first.");
    const controller = new AbortController();
    const stopWatching = onAbort(given, () => controller.abort());
    const finished = work(controller.signal);
    this.#turn = { controller, finished };
    try {
      return await finished;
    } finally {
      stopWatching();
      this.#turn = undefined;
      if (this.#host.options.approve) this.#agent.lifecycle.awaitUser();
    }
  }

  #runTurn(options: TurnOptions, work: (signal: AbortSignal) => Promise<Outcome>): Promise<TurnResult> {
    return this.#exclusively(async (signal) => {
      const { timeline, lifecycle, cwd } = this.#agent;
      if (options.signal?.aborted) return turnResult([], { reason: "interrupted" }, 0);
      const [started, firstEntry] = [Date.now(), timeline.all.length];
      const late = lateReceiptsOf(timeline.entries);
      const { extensions } = this.#host;
      await Promise.all([lifecycle.beforeTurn(signal), ...extensions.map((extension) => extension.ready?.(signal))]);
      const { end, command } = await work(signal);
      const entries = [...(command ? [] : late), ...timeline.all.slice(firstEntry)];
      const result = turnResult(entries, end, Date.now() - started, cwd);
      return command ? { ...result, command, text: [result.text, command.text].filter(Boolean).join("\n") } : result;
    }, options.signal);
  }

  #change(how: "resume" | "fork", args: string): Promise<void> {
    return this.#exclusively(async (signal) => {
      const [commands] = await Promise.all([
        import("./commands/sessions.ts"),
        this.#agent.lifecycle.beforeTurn(signal),
      ]);
      await commands[how](args, this.#commandContext(signal));
    });
  }

  #promptOf(content: Content[], isQueued: boolean): Prompt {
    const text = textOf({ content });
    const attach: Prompt["attach"] = async (signal) => {
      const attachments = await attachMentions(text, this.#agent, this.#host, signal);
      for (const extension of this.#host.extensions) {
        if (this.#agent.conversation.isConcluded) break;
        attachments.push(...((await extension.intercept?.({ text, isQueued }, this.#agent, signal)) ?? []));
      }
      return attachments;
    };
    return { content, attach };
  }

  #commandContext(signal: AbortSignal): CommandContext {
    const { choose, ask } = this.#host.options;
    return { host: this.#host, agent: this.#agent, signal, choose, ask };
  }

  async #runCommand(command: ActionCommand, args: string, signal: AbortSignal): Promise<Outcome> {
    const run = async (): Promise<CommandResult> => {
      signal.throwIfAborted();
      return command.run(args, this.#commandContext(signal));
    };
    const outcome = await run().then(
      (result): Outcome => ({ end: { reason: "completed" }, command: result }),
      (error: unknown): Outcome => ({
        end: signal.aborted ? { reason: "interrupted" } : { reason: "stopped", message: messageOf(error) },
      }),
    );
    this.#host.emit({ type: "turn_end", end: outcome.end });
    return outcome;
  }
}

/** Returns a function that stops watching. */
function onAbort(signal: AbortSignal | undefined, act: () => void): () => void {
  signal?.addEventListener("abort", act);
  return () => signal?.removeEventListener("abort", act);
}

function contentOf(prompt: string | Content[]): Content[] {
  const content = typeof prompt === "string" ? [textBlock(prompt.toWellFormed())] : prompt;
  if (content.every((block) => block.type === "text" && !block.text.trim())) throw new Error("The prompt is empty.");
  return content;
}
