import type { JsonObject } from "../../model/json.ts";
import type { StopReason, ToolCall } from "../../model/messages.ts";
import type { ModelProgress } from "../../model/model.ts";
import type { TokenCounts } from "../../model/usage.ts";
import { parseCall } from "../calls.ts";
import { Failure } from "../failure.ts";
import {
  prose,
  type ReaderContext,
  type Reply,
  type ReplyReader,
  reasoningDelta,
  splitPromptTokens,
  textDelta,
} from "../protocol.ts";
import { addCallDelta, type CallDelta, type CallDraft } from "./call-deltas.ts";
import { callsWrittenAsText } from "./text-calls.ts";

/** What compatible servers send, which is both more and less than OpenAI's types say. */
interface Chunk {
  choices?: { delta?: Delta | null; finish_reason?: string | null }[] | null;
  usage?: WireUsage | null;
}

interface Delta {
  content?: string | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: JsonObject[] | null;
  tool_calls?: CallDelta[] | null;
}

interface WireUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number | null; cache_write_tokens?: number | null } | null;
  prompt_cache_hit_tokens?: number;
  cost?: unknown;
}

const FAILED = /error|abort|insufficient_system_resource/;

export class ChatReader implements ReplyReader {
  private readonly context: ReaderContext;
  private readonly drafts: CallDraft[] = [];
  private readonly details: JsonObject[] = [];
  private text = "";
  private reasoning = "";
  private reasoningField = "reasoning";
  private hasRefused = false;
  private finishReason = "";
  private usage?: WireUsage;

  constructor(context: ReaderContext) {
    this.context = context;
  }

  get isComplete(): boolean {
    return this.finishReason !== "";
  }

  read(payload: unknown): ModelProgress[] | "keep-alive" {
    const { choices, usage } = payload as Chunk;
    const choice = choices?.[0];
    const delta = choice?.delta ?? {};
    const text = (delta.content ?? "") + (delta.refusal ?? "");
    const reasoning = delta.reasoning_content || delta.reasoning || "";

    this.text += text;
    this.reasoning += reasoning;
    if (delta.reasoning_content) this.reasoningField = "reasoning_content";
    for (const detail of delta.reasoning_details ?? []) addDetail(this.details, detail);
    for (const call of delta.tool_calls ?? []) addCallDelta(this.drafts, call);
    this.hasRefused ||= Boolean(delta.refusal);
    this.finishReason = choice?.finish_reason || this.finishReason;
    this.usage = usage ?? this.usage;

    const hasNews = text || reasoning || delta.tool_calls?.length || delta.reasoning_details?.length;
    return hasNews || choice?.finish_reason ? [...reasoningDelta(reasoning), ...textDelta(text)] : "keep-alive";
  }

  finish(): Reply {
    const stop = this.stop();
    const written = stop === "end" && this.drafts.length === 0 ? this.writtenCalls() : [];
    const calls = [...written, ...this.streamedCalls(stop)];
    return {
      content: [...prose("reasoning", this.reasoning), ...prose("text", written.length > 0 ? "" : this.text), ...calls],
      native: this.reasoningToReplay(),
      // Many servers say `stop` although they made calls.
      stop: stop === "end" && calls.length > 0 ? "tool_calls" : stop,
      tokens: this.usage && tokensOf(this.usage),
      costUsd: typeof this.usage?.cost === "number" ? this.usage.cost : undefined,
    };
  }

  private stop(): StopReason {
    const reason = this.finishReason;
    if (FAILED.test(reason)) throw new Failure("server", `the reply ended with the reason ${reason}`);
    if (this.hasRefused || reason === "content_filter") return "refusal";
    return /length|max_tokens/.test(reason) ? "max_tokens" : "end";
  }

  private streamedCalls(stop: StopReason): ToolCall[] {
    return this.drafts.map((draft) => {
      const isCutOff = stop === "max_tokens" && draft === this.drafts.at(-1) && !draft.argumentText.trim();
      return parseCall(this.context.claimId(draft.id), draft.name, draft.argumentText, isCutOff);
    });
  }

  private writtenCalls(): ToolCall[] {
    const { callable, claimId } = this.context;
    return callsWrittenAsText(this.text, callable).map((call) => ({ type: "tool_call", id: claimId(null), ...call }));
  }

  /** Fields for the replayed message, under the names that this server itself used. */
  private reasoningToReplay(): JsonObject[] {
    if (this.details.length > 0) return [{ reasoning_details: this.details }];
    return this.reasoning ? [{ [this.reasoningField]: this.reasoning }] : [];
  }
}

/** OpenRouter streams a detail's text in pieces, and then its signature. Encrypted details come whole. */
function addDetail(details: JsonObject[], piece: JsonObject): void {
  const open = details.findLast((detail) => detail.index === piece.index && detail.type === piece.type);
  if (!open || piece.type === "reasoning.encrypted" || (open.signature && piece.text)) {
    details.push({ ...piece });
    return;
  }
  for (const [key, value] of Object.entries(piece)) {
    open[key] =
      key === "text" || key === "summary" ? `${open[key] ?? ""}${value ?? ""}` : value || (open[key] ?? value);
  }
}

function tokensOf(usage: WireUsage): TokenCounts {
  const cache = usage.prompt_tokens_details;
  const cacheRead = cache?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0;
  const cacheWrite = cache?.cache_write_tokens ?? 0;
  return splitPromptTokens(usage.prompt_tokens ?? 0, cacheRead, cacheWrite, usage.completion_tokens ?? 0);
}
