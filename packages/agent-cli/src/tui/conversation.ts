import { describeSummary, type InteractiveSession, type SessionTotals, type TurnResult } from "@haru/agent-sdk";
import { printable } from "../terminal-text.ts";
import { spinner } from "./transcript/progress.ts";
import { replay } from "./transcript/replay.ts";
import {
  EMPTY_TRANSCRIPT,
  type Item,
  reduceTranscript,
  type Transcript,
  type TranscriptAction,
} from "./transcript/transcript.ts";

export type Session = Pick<
  InteractiveSession,
  "cwd" | "entries" | "model" | "permissionMode" | "setPermissionMode" | "subscribe" | "send" | "interrupt" | "totals"
>;

export interface ConversationHost {
  changed(): void;
  /** A command handed back a prompt for the user to edit. */
  restoreDraft(text: string): void;
}

const FLUSH_MS = 50;
const STREAMED = new Set<TranscriptAction["type"]>(["text_delta", "reasoning_delta", "tool_output", "state"]);

/** Runs turns one after another, and keeps their transcript. */
export class Conversation {
  transcript: Transcript;
  totals: SessionTotals;
  /** Messages that wait for the running turn to end. */
  queue: string[] = [];
  turnStartedAt: number | undefined;
  #isStale = false;
  #ticker: NodeJS.Timeout | undefined;
  readonly #session: Session;
  readonly #host: ConversationHost;

  /** `opening` is shown first, then the conversation so far, then the warnings of the start-up. */
  constructor(session: Session, opening: Item[], host: ConversationHost) {
    this.#session = session;
    this.#host = host;
    this.transcript = { ...EMPTY_TRANSCRIPT, items: [...opening, ...replay(session.entries, session.cwd)] };
    this.totals = session.totals();
    session.subscribe((event) => {
      if (event.type === "reply" || event.type === "notice") this.totals = session.totals();
      this.apply(event);
    });
  }

  apply(action: TranscriptAction): void {
    this.transcript = reduceTranscript(this.transcript, action, performance.now());
    this.#isStale = STREAMED.has(action.type);
    if (!this.#isStale) this.#host.changed();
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
      const result = await this.#session.send(prompt);
      this.totals = this.#session.totals();
      for (const item of this.#closingItems(result)) this.apply({ type: "add", item });
      if (result.command?.draft) this.#host.restoreDraft(printable(result.command.draft));
    }
    clearInterval(this.#ticker);
    this.turnStartedAt = undefined;
    this.#host.changed();
  }

  #closingItems({ command, rounds, summary }: TurnResult): Item[] {
    if (!command) {
      // A command that failed, or a prompt that a hook refused, has nothing to sum up.
      const text = rounds > 0 ? printable(describeSummary(summary)) : "";
      return text ? [{ type: "notice", tone: "muted", text }] : [];
    }
    const output: Item[] = command.text.trim() ? [{ type: "output", text: printable(command.text) }] : [];
    if (!command.rewound) return output;
    const redrawn = replay(this.#session.entries, this.#session.cwd);
    const text = redrawn.length > 0 ? "The conversation now" : "A fresh start";
    return [{ type: "divider", text }, ...redrawn, ...output];
  }

  /** Streamed text is drawn at a steady rate however fast it comes. No timer runs between turns. */
  #startTicker(): void {
    let frame = "";
    clearInterval(this.#ticker);
    this.#ticker = setInterval(() => {
      const next = spinner(performance.now());
      if (this.#isStale || next !== frame) this.#host.changed();
      this.#isStale = false;
      frame = next;
    }, FLUSH_MS);
  }
}
