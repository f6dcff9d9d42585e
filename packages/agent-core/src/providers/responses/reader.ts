import type {
  Response,
  ResponseOutputItem,
  ResponseOutputMessage,
  ResponseStreamEvent,
} from "openai/resources/responses/responses";
import type { JsonObject } from "../../model/json.ts";
import type { StopReason } from "../../model/messages.ts";
import type { ModelProgress } from "../../model/model.ts";
import type { TokenCounts } from "../../model/usage.ts";
import { parseCall } from "../calls.ts";
import { failureFromBody } from "../failure.ts";
import {
  prose,
  type ReaderContext,
  type Reply,
  type ReplyReader,
  reasoningDelta,
  splitPromptTokens,
  textDelta,
} from "../protocol.ts";

export class ResponsesReader implements ReplyReader {
  private readonly context: ReaderContext;
  /** Finished items only: the copy that announces an item has incomplete encrypted content. */
  private readonly items = new Map<number, ResponseOutputItem>();
  private response?: Response;
  private wasCutShort = false;

  constructor(context: ReaderContext) {
    this.context = context;
  }

  get isComplete(): boolean {
    return this.response !== undefined;
  }

  read(payload: unknown): ModelProgress[] | "keep-alive" {
    const event = payload as ResponseStreamEvent;
    switch (event.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        return textDelta(event.delta);
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        return reasoningDelta(event.delta);
      case "response.reasoning_summary_part.added":
        return reasoningDelta(event.summary_index > 0 ? "\n\n" : "");
      case "response.output_item.done":
        this.items.set(event.output_index, event.item);
        return [];
      case "response.completed":
      case "response.incomplete":
        this.response = event.response;
        this.wasCutShort = event.type === "response.incomplete";
        return [];
      case "response.failed":
        throw failureFromBody(event.response.error);
      case "error":
        throw failureFromBody(event);
      case "response.in_progress":
        return "keep-alive";
      default:
        return String(event.type).startsWith("response.") ? [] : "keep-alive";
    }
  }

  finish(): Reply {
    const content: Reply["content"] = [];
    const items = this.allItems().map((item): ResponseOutputItem => {
      if (item.type === "message") content.push(...prose("text", textIn(item)));
      if (item.type === "reasoning") {
        const parts = item.summary?.length ? item.summary : (item.content ?? []);
        content.push(...prose("reasoning", parts.map((part) => part.text).join("\n\n")));
      }
      if (item.type !== "function_call") return item;
      const isCutOff = item.status === "incomplete" || (item.status === "in_progress" && this.wasCutShort);
      const call = parseCall(this.context.claimId(item.call_id), item.name, item.arguments ?? "", isCutOff);
      content.push(call);
      return { ...item, call_id: call.id, arguments: call.defect || !item.arguments?.trim() ? "{}" : item.arguments };
    });
    return { content, native: replayable(items), stop: this.stop(items), tokens: tokensOf(this.response) };
  }

  /** The closing event lists the items too, and some servers send them nowhere else. */
  private allItems(): ResponseOutputItem[] {
    const listed = this.response?.output ?? [];
    if (listed.length > this.items.size) return listed.map((item, index) => this.items.get(index) ?? item);
    return [...this.items].sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  private stop(items: ResponseOutputItem[]): StopReason {
    if (this.wasCutShort)
      return this.response?.incomplete_details?.reason === "content_filter" ? "refusal" : "max_tokens";
    const parts = items.flatMap((item) => (item.type === "message" ? item.content : []));
    if (parts.some((part) => part.type === "refusal")) return "refusal";
    return items.some((item) => item.type === "function_call") ? "tool_calls" : "end";
  }
}

function textIn(message: ResponseOutputMessage): string {
  return message.content.map((part) => (part.type === "refusal" ? part.refusal : part.text)).join("");
}

/** Reasoning and the item after it are tied by their ids. If either cannot go back, the reply goes without both. */
function replayable(items: ResponseOutputItem[]): JsonObject[] {
  const isSound = (item: ResponseOutputItem | undefined, index: number): boolean => {
    if (item?.type === "reasoning") return Boolean(item.encrypted_content) && isSound(items[index + 1], index + 1);
    return item?.type === "message" ? textIn(item).trim() !== "" : item !== undefined;
  };
  const sound = items.filter(isSound) as unknown as JsonObject[];
  if (items.every((item, index) => item.type !== "reasoning" || isSound(item, index))) return sound;
  return sound.filter((item) => item.type !== "reasoning").map(({ id: _id, ...item }) => item);
}

function tokensOf(response: Response | undefined): TokenCounts | undefined {
  if (!response?.usage) return undefined;
  const { input_tokens: prompt, input_tokens_details: cache, output_tokens: output } = response.usage;
  return splitPromptTokens(prompt, cache?.cached_tokens ?? 0, cache?.cache_write_tokens ?? 0, output);
}
