import { isJsonObject, type Json, type JsonObject } from "../../model/json.ts";
import { type Content, textBlock, textOf } from "../../model/messages.ts";
import type { ModelInfo, ToolSpec } from "../../model/model.ts";
import { type AssistantTurn, dataUrl, estimatePromptTokens, imagesOf, type Prompt } from "../history.ts";
import { commonEffort } from "../protocol.ts";
import { adaptSchema } from "../tool-schema.ts";

/** A message before its content takes the form that the server needs. */
type InputMessage = { role: "system" | "user" | "tool"; content: Content[]; tool_call_id?: string };
type Entry = InputMessage | AssistantTurn;

const OPENAI_REASONING_MODEL = /^(gpt-[5-9]|o\d)/;
const NEEDS_NO_EFFORT_FOR_TOOLS = /^gpt-(5\.[6-9]|6-)/;
/** How far the server's count may run above the estimate, which also leaves out images and the chat template. */
const ESTIMATE_MARGIN = 2;

export function buildRequest(prompt: Prompt, info: ModelInfo): JsonObject {
  const hasTools = prompt.tools.length > 0;
  return {
    model: info.id,
    stream: true,
    stream_options: { include_usage: true },
    ...outputLimit(prompt, info),
    ...effortOptions(prompt, info),
    ...(hasTools && { tools: prompt.tools.map(toTool) }),
    ...(hasTools && prompt.forbidCalls && { tool_choice: "none" }),
    messages: toMessages(toEntries(prompt), info),
  };
}

/** Some servers refuse a limit that does not fit beside the prompt. Given none, they use the room that is left. */
function outputLimit(prompt: Prompt, info: ModelInfo): JsonObject {
  if (estimatePromptTokens(prompt) * ESTIMATE_MARGIN + info.maxOutput > info.contextWindow) return {};
  return { [OPENAI_REASONING_MODEL.test(info.id) ? "max_completion_tokens" : "max_tokens"]: info.maxOutput };
}

function effortOptions({ effort, tools }: Prompt, { provider, id }: ModelInfo): JsonObject {
  if (tools.length > 0 && NEEDS_NO_EFFORT_FOR_TOOLS.test(id)) return { reasoning_effort: "none" };
  if (!effort) return {};
  if (provider === "openrouter") return { reasoning: { effort: commonEffort(effort) } };
  if (provider !== "deepseek") return { reasoning_effort: commonEffort(effort) };
  return { thinking: { type: "enabled" }, reasoning_effort: effort === "low" || effort === "max" ? effort : "high" };
}

function toTool({ name, description, inputSchema }: ToolSpec): JsonObject {
  return { type: "function", function: { name, description, parameters: adaptSchema(inputSchema, "chat") } };
}

function toEntries({ system, turns }: Prompt): Entry[] {
  const entries: Entry[] = system ? [{ role: "system", content: [textBlock(system)] }] : [];
  // Many chat templates demand that roles alternate.
  const addUser = (content: Content[]): void => {
    const last = entries.at(-1);
    if (last?.role === "user") last.content.push(...content);
    else if (content.length > 0) entries.push({ role: "user", content: [...content] });
  };
  for (const turn of turns) {
    if (turn.role === "user") {
      addUser(turn.content);
      continue;
    }
    entries.push(turn);
    for (const result of turn.results) {
      const text = textOf(result) || "The image is in the next user message.";
      entries.push({ role: "tool", tool_call_id: result.callId, content: [textBlock(text)] });
    }
    // A tool message can hold only text.
    for (const result of turn.results) {
      addUser(imagesOf(result).flatMap((image) => [textBlock(`Image from tool call ${result.callId}:`), image]));
    }
  }
  return entries;
}

function toMessages(entries: Entry[], info: ModelInfo): JsonObject[] {
  const needsCacheMarks = info.provider === "openrouter" && info.id.includes("claude");
  const marked = needsCacheMarks ? cachePoints(entries) : [];
  return entries.map((entry) => {
    if (entry.role === "assistant") return toReply(entry, info);
    if (!needsCacheMarks && imagesOf(entry).length === 0) return { ...entry, content: textOf(entry) };
    const parts = entry.content.map(toPart);
    if (marked.includes(entry)) parts.push({ ...parts.pop(), cache_control: { type: "ephemeral" } });
    return { ...entry, content: parts };
  });
}

/** The system prompt, the end of the previous request, and the end of this one. */
function cachePoints(entries: Entry[]): (Entry | undefined)[] {
  const lastReply = entries.findLastIndex((entry) => entry.role === "assistant");
  return [entries[0], entries[lastReply - 1], entries.at(-1)];
}

function toReply({ text, calls, native }: AssistantTurn, info: ModelInfo): JsonObject {
  const toolCalls: Json[] = calls.map(({ id, name, input }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const isDeepSeek = info.provider === "deepseek" || (info.provider !== "openrouter" && info.id.startsWith("deepseek"));
  return {
    role: "assistant",
    content: text,
    ...(calls.length > 0 && { tool_calls: toolCalls }),
    // DeepSeek refuses calls that come without this field, even those of another model.
    ...(calls.length > 0 && isDeepSeek && { reasoning_content: "" }),
    ...native?.find(isJsonObject),
  };
}

function toPart(block: Content): JsonObject {
  if (block.type === "text") return { type: "text", text: block.text };
  return { type: "image_url", image_url: { url: dataUrl(block) } };
}
