import {
  type AgentEvent,
  type Approver,
  type Content,
  type ModelInfo,
  type Ports,
  runTurn,
  textBlock,
} from "@haru/agent-core";
import { contextTokensOf, type PermissionMode, usageOf } from "@haru/agent-sessions";
import { assemble, type SessionParts } from "./assemble.ts";
import type { SessionOptions, SessionTotals, TurnResult } from "./session-types.ts";
import { turnResult } from "./turn-result.ts";

export const DEFAULT_MAX_ROUNDS = 250;

const denyAll: Approver = async () => ({ allow: false });

/** One conversation with haru. Every front end drives it, and hears of it, through this class alone. */
export class InteractiveSession {
  readonly #options: SessionOptions;
  readonly #parts: SessionParts;
  readonly #listeners = new Set<(event: AgentEvent) => void>();
  #mode: PermissionMode;
  #turn: { controller: AbortController; finished: Promise<unknown> } | undefined;
  #closed: Promise<void> | undefined;

  /** Throws a `ConfigError` when the user has something to fix, such as a missing key. */
  static async create(options: SessionOptions): Promise<InteractiveSession> {
    const parts = await assemble(options, {
      mode: () => session.#mode,
      warn: (text) => session.#emit({ type: "notice", text }),
    });
    const session: InteractiveSession = new InteractiveSession(options, parts);
    return session;
  }

  private constructor(options: SessionOptions, parts: SessionParts) {
    this.#options = options;
    this.#parts = parts;
    this.#mode = options.permissionMode ?? "default";
  }

  get id(): string {
    return this.#parts.timeline.sessionId;
  }

  get cwd(): string {
    return this.#parts.cwd;
  }

  get model(): ModelInfo {
    return this.#parts.model.info;
  }

  get permissionMode(): PermissionMode {
    return this.#mode;
  }

  /** Applies from the next call that is judged, also in the middle of a turn. */
  setPermissionMode(mode: PermissionMode): void {
    this.#mode = mode;
  }

  /** Returns a function that unsubscribes. */
  subscribe(listener: (event: AgentEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  totals(): SessionTotals {
    const { entries } = this.#parts.timeline;
    return { usage: usageOf(entries), contextTokens: contextTokensOf(entries) };
  }

  /** Runs one turn. A turn that fails still resolves; its result says why. */
  async send(prompt: string | Content[]): Promise<TurnResult> {
    if (this.#closed) throw new Error("The session is closed.");
    if (this.#turn) throw new Error("A turn is already running. Wait for it, or interrupt it first.");
    const content = typeof prompt === "string" ? [textBlock(prompt.toWellFormed())] : prompt;
    if (content.every((block) => block.type === "text" && !block.text.trim())) throw new Error("The prompt is empty.");

    const { timeline, conversation } = this.#parts;
    const [started, firstEntry] = [Date.now(), timeline.entries.length];
    conversation.addPrompt(content);
    const controller = new AbortController();
    const finished = runTurn(this.#ports(), controller.signal, this.#options.maxRounds ?? DEFAULT_MAX_ROUNDS);
    this.#turn = { controller, finished };
    try {
      const end = await finished;
      return turnResult(timeline.entries.slice(firstEntry), end, Date.now() - started);
    } finally {
      this.#turn = undefined;
    }
  }

  /** Stops the running turn: its request, its commands and any open approval. */
  interrupt(): void {
    this.#turn?.controller.abort();
  }

  /** Stops the running turn and ends every process that the session started. */
  close(): Promise<void> {
    this.interrupt();
    this.#closed ??= Promise.allSettled([this.#turn?.finished]).then(this.#parts.close);
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #ports(): Ports {
    const { model, conversation, gate, timeline } = this.#parts;
    return {
      model,
      context: conversation,
      tools: gate,
      approve: this.#options.approve ?? denyAll,
      memory: { turnFinished: (end) => timeline.append({ type: "turn_end", end }) },
      emit: (event) => this.#emit(event),
    };
  }

  #emit(event: AgentEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
