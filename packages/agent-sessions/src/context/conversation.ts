import {
  type AssistantMessage,
  type Content,
  type ContextPort,
  type Effort,
  Halt,
  type Limit,
  type ModelRequest,
  type Tool,
  textBlock,
  textOf,
} from "@haru/agent-core";
import { specOf } from "../gate/tool-input.ts";
import type { Hooks } from "../hooks/types.ts";
import type { Entry, EntryOf } from "../timeline/entries.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { Compactor } from "./compaction/compactor.ts";
import { requestMessages } from "./compaction/view.ts";

export type Note = { text: string } & Pick<EntryOf<"context">, "keys" | "pinned">;

/** Asked before each request for anything new that the model should know. */
export interface ContextSource {
  topic: string;
  poll(entries: readonly Entry[], isNewTurn: boolean): Promise<Note | string | undefined> | Note | string | undefined;
}

export interface ConversationOptions {
  timeline: Timeline;
  compactor: Compactor;
  hooks: Hooks;
  /** `provider/id` of the model in use. */
  model(): string;
  system(): string;
  tools: Tool[];
  sources: ContextSource[];
  effort?: Effort;
  warn(text: string): void;
}

const MAX_STOP_BLOCKS = 8;
const LAST_REQUEST = "You can make no more calls. Answer from what you have, and say what is left undone.";

/** Grows the timeline at its end only, so that each request begins with the one before. */
export class Conversation implements ContextPort {
  readonly #options: ConversationOptions;
  #prompt: Content[] | undefined;
  #stopBlocks = 0;

  constructor(options: ConversationOptions) {
    this.#options = options;
  }

  /** The prompt joins the turn's first request, after the context that goes with it. */
  beginTurn(prompt: Content[]): void {
    this.#prompt = prompt;
    this.#stopBlocks = 0;
  }

  async nextRequest(signal: AbortSignal, limit?: Limit): Promise<ModelRequest> {
    const { timeline, compactor, effort } = this.#options;
    const prompt = this.#prompt;
    this.#prompt = undefined;
    const promptNotes = prompt ? await this.#vet(prompt, signal) : [];

    const { system, tools } = this.#prefix();
    await this.#poll(prompt !== undefined);
    if (prompt) timeline.append({ type: "prompt", message: { role: "user", source: "user", content: prompt } });
    for (const text of promptNotes) this.tell("hook", { text });
    if (limit) this.tell("limit", { text: LAST_REQUEST });
    await compactor.ensureFits(signal);

    const messages = requestMessages(timeline.entries);
    return { system, tools, messages, effort, cacheKey: timeline.sessionId, ...(limit && { forbidCalls: true }) };
  }

  record(message: AssistantMessage, durationMs: number): void {
    this.#options.timeline.append({ type: "reply", message, durationMs });
  }

  shrink(signal: AbortSignal): Promise<boolean> {
    return this.#options.compactor.shrinkAfterOverflow(signal);
  }

  async hasMore(reply: AssistantMessage, signal: AbortSignal): Promise<boolean> {
    const { hooks, warn } = this.#options;
    const stop = { name: "Stop", lastMessage: textOf(reply), isRepeat: this.#stopBlocks > 0 } as const;
    const { halt, block, context } = await hooks.run(stop, signal);
    const reasons = [...(block === undefined ? [] : [block]), ...context];
    if (halt) warn(halt);
    if (halt !== undefined || reasons.length === 0) return false;
    if (++this.#stopBlocks > MAX_STOP_BLOCKS) {
      warn(`A Stop hook sent the model back ${MAX_STOP_BLOCKS} times in a row, so haru ended the turn.`);
      return false;
    }
    this.tell("hook", { text: `A Stop hook says:\n${reasons.join("\n")}` });
    return true;
  }

  /** Call it only when no call is waiting for its result. */
  tell(topic: string, { text, ...marks }: Note): void {
    const content = [reminder(text)];
    this.#options.timeline.append({
      type: "context",
      topic,
      message: { role: "user", source: "context", content },
      ...marks,
    });
  }

  /** A prompt that its hooks have not passed is never stored, so no later request can carry it. */
  async #vet(content: Content[], signal: AbortSignal): Promise<string[]> {
    const outcome = await this.#options.hooks.run({ name: "UserPromptSubmit", prompt: textOf({ content }) }, signal);
    signal.throwIfAborted();
    const refusal = outcome.halt ?? outcome.block;
    if (refusal !== undefined) throw new Halt(`A hook refused the prompt: ${refusal}`);
    return outcome.context;
  }

  async #poll(isNewTurn: boolean): Promise<void> {
    const { timeline, sources } = this.#options;
    for (const source of sources) {
      const note = await source.poll(timeline.entries, isNewTurn);
      if (note !== undefined) this.tell(source.topic, typeof note === "string" ? { text: note } : note);
    }
  }

  /** The stored prefix holds, even under a newer haru, until the user changes the model or the tools. */
  #prefix(): Pick<EntryOf<"prefix">, "system" | "tools"> {
    const { timeline, tools, system } = this.#options;
    const model = this.#options.model();
    const names = (list: { name: string }[]): string =>
      list
        .map(({ name }) => name)
        .toSorted()
        .join();
    const frozen = timeline.entries.findLast((entry) => entry.type === "prefix");
    if (frozen?.model === model && names(frozen.tools) === names(tools)) return frozen;
    const prefix = { type: "prefix" as const, model, system: system(), tools: tools.map(specOf) };
    timeline.append(prefix);
    return prefix;
  }
}

export function reminder(text: string): Content {
  return textBlock(`<system-reminder>\n${text.toWellFormed()}\n</system-reminder>`);
}
