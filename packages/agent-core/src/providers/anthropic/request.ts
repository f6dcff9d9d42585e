import { isJsonObject, type JsonObject } from "../../model/json.ts";
import type { Content, ToolMessage } from "../../model/messages.ts";
import type { Effort, ModelInfo, ToolSpec } from "../../model/model.ts";
import type { AssistantTurn, Prompt, Turn } from "../history.ts";
import { adaptSchema } from "../tool-schema.ts";

type WireMessage = { role: "user" | "assistant"; content: JsonObject[] };

const CACHE_MARK = { cache_control: { type: "ephemeral" } };
const BUDGETS: Record<Effort, number> = { low: 1_024, medium: 4_096, high: 16_000, xhigh: 24_000, max: 32_000 };
/** Arguments that can hold a whole file. Unless they stream eagerly, the reply is silent while they are written. */
const LONG_ARGUMENTS = ["content", "new_string", "new_source"];

export function buildRequest(prompt: Prompt, info: ModelInfo): JsonObject {
  const hasTools = prompt.tools.length > 0;
  return {
    model: info.id,
    max_tokens: info.maxOutput,
    stream: true,
    ...thinkingOptions(info, prompt.effort),
    ...(prompt.system && { system: [{ type: "text", text: prompt.system, ...CACHE_MARK }] }),
    ...(hasTools && { tools: prompt.tools.map(toTool) }),
    ...(hasTools && prompt.forbidCalls && { tool_choice: { type: "none" } }),
    messages: withCacheMarks(toMessages(prompt.turns)),
  };
}

function thinkingOptions(info: ModelInfo, effort: Effort | undefined): JsonObject {
  // A thinking block whose prefix has changed is then dropped by the server, instead of failing the request.
  const common = { display: "summarized", block_binding: { prefix_mismatch_behavior: "drop_block" } };
  const version = versionOf(info.id);
  if (version < 4.6) {
    const budget = effort ? Math.min(BUDGETS[effort], Math.floor(info.maxOutput / 2)) : 0;
    return budget < BUDGETS.low ? {} : { thinking: { type: "enabled", budget_tokens: budget, ...common } };
  }
  const level = version === 4.6 && effort === "xhigh" ? "high" : effort;
  return { thinking: { type: "adaptive", ...common }, ...(level && { output_config: { effort: level } }) };
}

/** 4.5 for `claude-haiku-4-5-20251001`. An id that gives no version counts as the newest. */
function versionOf(id: string): number {
  const match = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(id);
  return match ? Number(`${match[1]}.${match[2] ?? 0}`) : Infinity;
}

function toTool({ name, description, inputSchema }: ToolSpec): JsonObject {
  const { properties } = inputSchema;
  const canBeLong = isJsonObject(properties) && LONG_ARGUMENTS.some((argument) => argument in properties);
  return {
    name,
    description,
    input_schema: adaptSchema(inputSchema, "anthropic"),
    ...(canBeLong && { eager_input_streaming: true }),
  };
}

function toMessages(turns: Turn[]): WireMessage[] {
  const messages: WireMessage[] = [];
  const add = (role: WireMessage["role"], content: JsonObject[]): void => {
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) messages.push({ role, content });
  };
  for (const turn of turns) {
    if (turn.role === "assistant") add("assistant", replyBlocks(turn));
    add("user", turn.role === "user" ? turn.content.map(toBlock) : turn.results.map(toResult));
  }
  return messages;
}

function replyBlocks({ native, isWithheld, text, calls }: AssistantTurn): JsonObject[] {
  if (native) return native.filter(isJsonObject).filter(({ type }) => !isWithheld || type !== "text");
  const uses = calls.map(({ id, name, input }) => ({ type: "tool_use", id, name, input }));
  return text ? [{ type: "text", text }, ...uses] : uses;
}

function toResult({ callId, content, isError }: ToolMessage): JsonObject {
  return {
    type: "tool_result",
    tool_use_id: callId,
    content: content.map(toBlock),
    ...(isError && { is_error: true }),
  };
}

function toBlock(block: Content): JsonObject {
  if (block.type === "text") return { type: "text", text: block.text };
  return { type: "image", source: { type: "base64", media_type: block.mediaType, data: block.data } };
}

/** A mark looks back only 20 blocks, so the place where the previous request ended is marked as well. */
function withCacheMarks(messages: WireMessage[]): WireMessage[] {
  const marked = messages.filter((message) => message.role === "user").slice(-2);
  return messages.map((message) =>
    marked.includes(message)
      ? { ...message, content: message.content.with(-1, { ...message.content.at(-1), ...CACHE_MARK }) }
      : message,
  );
}
