import {
  type AssistantMessage,
  type Content,
  type ContextPort,
  type Effort,
  type ModelRequest,
  type ToolSpec,
  textBlock,
} from "@haru/agent-core";
import type { Entry } from "../timeline/entries.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { messagesOf } from "../timeline/views.ts";

/** Asked before each request for anything new that the model should know. */
export interface ContextSource {
  topic: string;
  poll(entries: readonly Entry[]): Promise<string | undefined> | string | undefined;
}

export interface ConversationOptions {
  timeline: Timeline;
  /** Called once, at the first request. */
  prefix(): { system: string; tools: ToolSpec[] };
  sources: ContextSource[];
  effort?: Effort;
}

/** Grows the timeline at its end only, so that each request begins with the one before. */
export class Conversation implements ContextPort {
  readonly #options: ConversationOptions;
  readonly #waiting: Content[][] = [];

  constructor(options: ConversationOptions) {
    this.#options = options;
  }

  /** The prompt joins the next request, after the context that goes with it. */
  addPrompt(content: Content[]): void {
    this.#waiting.push(content);
  }

  async nextRequest(): Promise<ModelRequest> {
    const { timeline, sources, effort } = this.#options;
    const { system, tools } = this.#frozenPrefix();
    for (const { topic, poll } of sources) {
      const text = await poll(timeline.entries);
      if (text === undefined) continue;
      timeline.append({
        type: "context",
        topic,
        message: { role: "user", source: "context", content: [reminder(text)] },
      });
    }
    for (const content of this.#waiting.splice(0)) {
      timeline.append({ type: "prompt", message: { role: "user", source: "user", content } });
    }
    return { system, tools, messages: messagesOf(timeline.entries), effort, cacheKey: timeline.sessionId };
  }

  record(message: AssistantMessage, durationMs: number): void {
    this.#options.timeline.append({ type: "reply", message, durationMs });
  }

  #frozenPrefix(): { system: string; tools: ToolSpec[] } {
    const { timeline } = this.#options;
    const frozen = timeline.entries.findLast((entry) => entry.type === "prefix");
    if (frozen) return frozen;
    const prefix = this.#options.prefix();
    timeline.append({ type: "prefix", model: "", ...prefix });
    return prefix;
  }
}

export function reminder(text: string): Content {
  return textBlock(`<system-reminder>\n${text}\n</system-reminder>`);
}
