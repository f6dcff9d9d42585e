// A timeline and a compactor without the loop, for the tests in this folder.
import {
  type AssistantMessage,
  estimateTokens,
  type JsonObject,
  type Model,
  type ModelRequest,
  NO_USAGE,
  type ToolResult,
  textBlock,
} from "@haru/agent-core";
import type { Entry } from "../../timeline/entries.ts";
import { Timeline } from "../../timeline/timeline.ts";
import { Compactor, type CompactorOptions } from "./compactor.ts";
import { plainText } from "./entry-text.ts";
import { DEFAULT_CONTEXT } from "./settings.ts";
import { requestMessages } from "./view.ts";

/** Text of about that many tokens. */
export function filler(tokens: number): string {
  return "abc ".repeat(tokens);
}

export function replyOf(fields: Partial<AssistantMessage>): AssistantMessage {
  return { role: "assistant", model: "test/small", content: [], stop: "end", usage: NO_USAGE, ...fields };
}

export function resultOf(text: string, callId: string = "call", name: string = "Read"): ToolResult {
  return { message: { role: "tool", callId, name, content: [textBlock(text)], isError: false } };
}

export class TestSession {
  readonly timeline: Timeline = new Timeline("session", "/project", { save(): void {} });
  readonly notices: string[] = [];
  /** The text of each summary request, refused ones included. */
  readonly asked: string[] = [];
  readonly signal: AbortSignal = new AbortController().signal;
  readonly model: Model;
  readonly compactor: Compactor;
  /** The model refuses a larger request, whatever its stated window. */
  realWindow: number;
  answer: (text: string) => Partial<AssistantMessage> = () => ({
    content: [textBlock(`SUMMARY ${this.asked.length}`)],
  });

  constructor(window: number = 10_000, options: Partial<CompactorOptions> = {}) {
    this.realWindow = window;
    const info = { provider: "test", id: "small", contextWindow: window, maxOutput: 4000, images: true };
    this.model = { info, stream: (request: ModelRequest): ReturnType<Model["stream"]> => this.#stream(request) };
    this.compactor = new Compactor({
      timeline: this.timeline,
      model: (): Model => this.model,
      settings: DEFAULT_CONTEXT,
      notify: (text: string): void => void this.notices.push(text),
      mayCompact: async (): Promise<undefined> => undefined,
      compacted: async (): Promise<void> => {},
      ...options,
    });
  }

  async *#stream({ system, messages }: ModelRequest): ReturnType<Model["stream"]> {
    const text = messages.map(plainText).join("\n");
    this.asked.push(text);
    if (estimateTokens(system + text) > this.realWindow) {
      yield { type: "error", error: { kind: "overflow", message: "too long" } };
    } else yield { type: "reply", message: replyOf({ usage: { ...NO_USAGE, input: 7 }, ...this.answer(text) }) };
  }

  /** Ends the turn before, and starts one. */
  prompt(text: string): Entry {
    this.timeline.append({ type: "turn_end", end: { reason: "completed" } });
    return this.timeline.append({
      type: "prompt",
      message: { role: "user", source: "user", content: [textBlock(text)] },
    });
  }

  pin(topic: string, text: string): void {
    const content = [textBlock(text)];
    this.timeline.append({
      type: "context",
      topic,
      pinned: true,
      message: { role: "user", source: "context", content },
    });
  }

  reply(fields: Partial<AssistantMessage>): Entry {
    return this.timeline.append({ type: "reply", message: replyOf(fields), durationMs: 0 });
  }

  /** A reply with one call, and its result, which is returned. */
  round(said: string, output: string, name: string = "Read", input: JsonObject = {}): Entry {
    const id = `call-${this.timeline.all.length}`;
    this.reply({ content: [textBlock(said), { type: "tool_call", id, name, input }], stop: "tool_calls" });
    return this.timeline.append({ type: "result", ...resultOf(output, id, name) });
  }

  /** Rounds that masking cannot shrink. */
  talk(rounds: number, tokens: number): void {
    for (let round = 0; round < rounds; round++) this.round(`said-${round}. ${filler(tokens)}`, "ok");
  }

  /** The next request as text. */
  sent(): string {
    return requestMessages(this.timeline.entries).map(plainText).join("\n");
  }
}
