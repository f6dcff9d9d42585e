import type { BetaRawContentBlockDelta, BetaRawMessageStreamEvent } from "@anthropic-ai/sdk/resources/beta/messages";
import type { JsonObject } from "../../model/json.ts";
import { parseJson } from "../../model/json.ts";
import type { StopReason } from "../../model/messages.ts";
import type { ModelProgress } from "../../model/model.ts";
import type { TokenCounts } from "../../model/usage.ts";
import { parseCall } from "../calls.ts";
import { Failure } from "../failure.ts";
import { prose, type ReaderContext, type Reply, type ReplyReader, reasoningDelta, textDelta } from "../protocol.ts";

interface Block {
  wire: JsonObject;
  argumentText: string;
  isClosed: boolean;
}

interface WireUsage {
  input_tokens?: number | null;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  output_tokens?: number | null;
}

const STOP_REASONS: Record<string, StopReason> = {
  end_turn: "end",
  stop_sequence: "end",
  tool_use: "tool_calls",
  max_tokens: "max_tokens",
  pause_turn: "pause",
  refusal: "refusal",
};

export class AnthropicReader implements ReplyReader {
  isComplete = false;
  private readonly context: ReaderContext;
  private readonly blocks = new Map<number, Block>();
  private tokens?: TokenCounts;
  private stopReason = "none";

  constructor(context: ReaderContext) {
    this.context = context;
  }

  read(payload: unknown): ModelProgress[] | "keep-alive" {
    const event = payload as BetaRawMessageStreamEvent;
    switch (event.type) {
      case "message_start":
        this.count(event.message.usage);
        return [];
      case "content_block_start": {
        const block = event.content_block;
        this.blocks.set(event.index, { wire: block as unknown as JsonObject, argumentText: "", isClosed: false });
        return block.type === "text" ? textDelta(block.text) : [];
      }
      case "content_block_delta":
        return extend(this.blockAt(event.index), event.delta);
      case "content_block_stop":
        this.blockAt(event.index).isClosed = true;
        return [];
      case "message_delta":
        this.stopReason = event.delta.stop_reason ?? this.stopReason;
        this.count(event.usage);
        return [];
      case "message_stop":
        this.isComplete = true;
        return [];
      default:
        return "keep-alive";
    }
  }

  finish(): Reply {
    const stop = this.stop();
    const content: Reply["content"] = [];
    const native: JsonObject[] = [];
    const blocks = [...this.blocks.values()];
    for (const block of blocks) {
      const { wire, argumentText, isClosed } = block;
      if (wire.type === "tool_use") {
        const isCutOff = !isClosed || (stop === "max_tokens" && block === blocks.at(-1) && !argumentText);
        const id = this.context.claimId(String(wire.id ?? ""));
        const call = parseCall(id, String(wire.name), argumentText || JSON.stringify(wire.input ?? {}), isCutOff);
        content.push(call);
        native.push({ ...wire, id, input: call.input });
      } else if (wire.type === "text") {
        content.push(...prose("text", String(wire.text)));
        if (String(wire.text).trim()) native.push({ type: "text", text: String(wire.text) });
      } else if (wire.type === "thinking") {
        content.push(...prose("reasoning", String(wire.thinking)));
        // Thinking that was cut off has no signature, and would be refused.
        if (wire.signature) native.push(wire);
      } else {
        native.push(argumentText ? { ...wire, input: parseJson(argumentText) ?? {} } : wire);
      }
    }
    return { content, native, stop, tokens: this.tokens };
  }

  private stop(): StopReason {
    const stop = STOP_REASONS[this.stopReason];
    if (stop) return stop;
    if (this.stopReason === "model_context_window_exceeded") {
      throw new Failure("overflow", "the context window filled up during the reply");
    }
    throw new Failure("server", `the reply ended with the reason ${this.stopReason}`, { attempts: 2 });
  }

  private blockAt(index: number): Block {
    const block = this.blocks.get(index);
    if (!block) throw new Failure("server", "an event belongs to a block that never began");
    return block;
  }

  /** Later figures are totals that replace the earlier ones, except where they are null. */
  private count(usage: WireUsage | undefined): void {
    if (!usage) return;
    this.tokens = {
      input: usage.input_tokens ?? this.tokens?.input ?? 0,
      cacheRead: usage.cache_read_input_tokens ?? this.tokens?.cacheRead ?? 0,
      cacheWrite: usage.cache_creation_input_tokens ?? this.tokens?.cacheWrite ?? 0,
      output: usage.output_tokens ?? this.tokens?.output ?? 0,
    };
  }
}

function extend(block: Block, delta: BetaRawContentBlockDelta): ModelProgress[] {
  const { wire } = block;
  switch (delta.type) {
    case "text_delta":
      wire.text = `${wire.text ?? ""}${delta.text}`;
      return textDelta(delta.text);
    case "thinking_delta":
      wire.thinking = `${wire.thinking ?? ""}${delta.thinking}`;
      return reasoningDelta(delta.thinking);
    case "signature_delta":
      wire.signature = `${wire.signature ?? ""}${delta.signature}`;
      return [];
    case "input_json_delta":
      block.argumentText += delta.partial_json;
      return [];
    default:
      return [];
  }
}
