import type { GenerateContentResponse, Part } from "@google/genai/web";
import type { JsonObject } from "../../model/json.ts";
import type { StopReason } from "../../model/messages.ts";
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

const BLOCKED = /SAFETY|RECITATION|PROHIBITED_CONTENT|BLOCKLIST|SPII|LANGUAGE/;

export class GeminiReader implements ReplyReader {
  private readonly context: ReaderContext;
  private readonly parts: Part[] = [];
  private tokens?: TokenCounts;
  private finishReason?: string;

  constructor(context: ReaderContext) {
    this.context = context;
  }

  get isComplete(): boolean {
    return this.finishReason !== undefined;
  }

  read(payload: unknown): ModelProgress[] | "keep-alive" {
    const { candidates, promptFeedback, usageMetadata: usage } = payload as GenerateContentResponse;
    if (usage?.promptTokenCount !== undefined) {
      const output = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0);
      this.tokens = splitPromptTokens(usage.promptTokenCount, usage.cachedContentTokenCount ?? 0, 0, output);
    }
    const finishReason = promptFeedback?.blockReason ? "SAFETY" : candidates?.[0]?.finishReason;
    this.finishReason = finishReason ?? this.finishReason;
    const parts = (candidates?.[0]?.content?.parts ?? []).filter((part) => part.text !== "" || part.thoughtSignature);
    if (parts.length === 0 && !finishReason) return "keep-alive";
    this.parts.push(...parts);
    return parts.flatMap((part) => (part.thought ? reasoningDelta(part.text) : textDelta(part.text)));
  }

  finish(): Reply {
    const content = joinText(this.parts, () => true).flatMap(({ functionCall: call, text, thought }) => {
      if (!call) return prose(thought ? "reasoning" : "text", text ?? "");
      return [parseCall(this.context.claimId(call.id), call.name ?? "", JSON.stringify(call.args ?? {}))];
    });
    // Signed parts go back exactly as they came. Summaries of thought are only for people.
    const native = joinText(this.parts, (part) => !part.thoughtSignature).filter(
      (part) => part.thoughtSignature || (!part.thought && part.text?.trim() !== ""),
    );
    return { content, native: native as JsonObject[], stop: this.stop(), tokens: this.tokens };
  }

  private stop(): StopReason {
    const reason = this.finishReason ?? "";
    if (reason === "STOP") return this.parts.some((part) => part.functionCall) ? "tool_calls" : "end";
    if (reason === "MAX_TOKENS" || reason === "CONTINUATION") return "max_tokens";
    if (BLOCKED.test(reason)) return "refusal";
    const words = `the reply ended with the reason ${reason}`;
    if (reason === "MISSING_THOUGHT_SIGNATURE") throw new Failure("request", words, { about: "reasoning" });
    throw new Failure("server", words, { attempts: 2 });
  }
}

/** Joins the pieces in which a text was streamed. */
function joinText(parts: Part[], mayJoin: (part: Part) => boolean): Part[] {
  const isLoose = (part: Part): boolean => part.text !== undefined && mayJoin(part);
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last && isLoose(last) && isLoose(part) && !last.thought === !part.thought)
      last.text = `${last.text}${part.text}`;
    else joined.push({ ...part });
  }
  return joined;
}
