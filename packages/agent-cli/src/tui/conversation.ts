import type { InteractiveSession, SessionTotals } from "@haru/agent-sdk";
import { printable } from "../terminal-text.ts";
import { spinner } from "./transcript/progress.ts";
import { EMPTY_TRANSCRIPT, reduceTranscript, type TranscriptAction } from "./transcript/transcript.ts";

export type Session = Pick<
  InteractiveSession,
  "cwd" | "model" | "permissionMode" | "setPermissionMode" | "subscribe" | "send" | "interrupt" | "totals"
>;

const FLUSH_MS = 50;
const STREAMED = new Set<TranscriptAction["type"]>(["text_delta", "reasoning_delta", "tool_output", "state"]);

/** Runs turns one after another, and keeps their transcript. */
export class Conversation {
  transcript = EMPTY_TRANSCRIPT;
  totals: SessionTotals;
  /** Messages that wait for the running turn to end. */
  queue: string[] = [];
  turnStartedAt: number | undefined;
  #isStale = false;
  #ticker: NodeJS.Timeout | undefined;
  readonly #session: Session;
  readonly #changed: () => void;

  constructor(session: Session, changed: () => void) {
    this.#session = session;
    this.#changed = changed;
    this.totals = session.totals();
    session.subscribe((event) => {
      if (event.type === "reply") this.totals = session.totals();
      this.apply(event);
    });
  }

  apply(action: TranscriptAction): void {
    this.transcript = reduceTranscript(this.transcript, action, performance.now());
    this.#isStale = STREAMED.has(action.type);
    if (!this.#isStale) this.#changed();
  }

  submit(prompt: string): void {
    this.queue = [...this.queue, prompt];
    if (this.turnStartedAt === undefined) void this.#runQueue();
  }

  takeQueue(): string[] {
    const taken = this.queue;
    this.queue = [];
    return taken;
  }

  /** Stops redrawing for as long as the turn waits for the user. */
  async pausedFor<Answer>(answer: Promise<Answer>): Promise<Answer> {
    clearInterval(this.#ticker);
    try {
      return await answer;
    } finally {
      if (this.turnStartedAt !== undefined) this.#startTicker();
    }
  }

  async #runQueue(): Promise<void> {
    this.#startTicker();
    while (this.queue.length > 0) {
      const [prompt = "", ...rest] = this.queue;
      this.queue = rest;
      this.turnStartedAt = performance.now();
      this.apply({ type: "add", item: { type: "prompt", text: printable(prompt) } });
      await this.#session.send(prompt);
      this.totals = this.#session.totals();
    }
    clearInterval(this.#ticker);
    this.turnStartedAt = undefined;
    this.#changed();
  }

  /** Streamed text is drawn at a steady rate however fast it comes. No timer runs between turns. */
  #startTicker(): void {
    let frame = "";
    clearInterval(this.#ticker);
    this.#ticker = setInterval(() => {
      const next = spinner(performance.now());
      if (this.#isStale || next !== frame) this.#changed();
      this.#isStale = false;
      frame = next;
    }, FLUSH_MS);
  }
}
