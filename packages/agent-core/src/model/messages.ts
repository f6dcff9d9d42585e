import type { Json, JsonObject } from "./json.ts";
import type { Usage } from "./usage.ts";

export interface TextBlock {
  type: "text";
  text: string;
}

export interface ImageBlock {
  type: "image";
  mediaType: "image/png" | "image/jpeg" | "image/gif" | "image/webp";
  /** Base64. */
  data: string;
}

/** Reasoning as a person reads it. What a provider needs back is in `AssistantMessage.native`. */
export interface ReasoningBlock {
  type: "reasoning";
  text: string;
}

export interface ToolCall {
  type: "tool_call";
  /** Unique within the session. */
  id: string;
  name: string;
  input: JsonObject;
  /** Why this call must not run, such as arguments that were cut off. `input` is then `{}`. */
  defect?: string;
}

export type Content = TextBlock | ImageBlock;

export interface UserMessage {
  role: "user";
  /** `context` marks what haru adds itself: instructions, the date, reminders. */
  source: "user" | "context";
  content: Content[];
}

/** `tool_calls` is the only reason on which calls run; `pause` asks for the reply to be sent back and continued. */
export type StopReason = "end" | "tool_calls" | "max_tokens" | "refusal" | "pause" | "interrupted";

/** As Claude Code's streams and transcripts spell them. */
export const CLAUDE_STOP_REASONS: Record<StopReason, string | null> = {
  end: "end_turn",
  tool_calls: "tool_use",
  max_tokens: "max_tokens",
  refusal: "refusal",
  pause: "pause_turn",
  interrupted: null,
};

export interface AssistantMessage {
  role: "assistant";
  content: (TextBlock | ReasoningBlock | ToolCall)[];
  /** `provider/id` of the model that wrote it. */
  model: string;
  /** The reply in its protocol's own form, signatures included. Replayed untouched, and only to `model`. */
  native?: Json[];
  /** Its prose was taken out of `content`. A provider must leave it out of `native` too, unless it is signed. */
  isWithheld?: boolean;
  stop: StopReason;
  usage: Usage;
}

export interface ToolMessage {
  role: "tool";
  callId: string;
  name: string;
  content: Content[];
  isError: boolean;
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

export function textBlock(text: string): TextBlock {
  return { type: "text", text };
}

export function textOf(message: Pick<Message, "content">): string {
  return message.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n");
}

export function callsOf(message: AssistantMessage): ToolCall[] {
  return message.content.filter((block) => block.type === "tool_call");
}
