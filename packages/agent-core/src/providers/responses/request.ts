import { isJsonObject, type Json, type JsonObject } from "../../model/json.ts";
import { type Content, type ToolMessage, textOf } from "../../model/messages.ts";
import type { ModelInfo, ToolSpec } from "../../model/model.ts";
import { type AssistantTurn, dataUrl, imagesOf, type Prompt, type Turn } from "../history.ts";
import { commonEffort } from "../protocol.ts";
import { adaptSchema } from "../tool-schema.ts";

const CANNOT_REASON = /^(ft:)?(gpt-[34]|chatgpt)|-chat\b/;

export function buildRequest(prompt: Prompt, info: ModelInfo): JsonObject {
  const hasTools = prompt.tools.length > 0;
  return {
    model: info.id,
    stream: true,
    store: false,
    max_output_tokens: Math.max(16, info.maxOutput),
    prompt_cache_key: prompt.cacheKey.slice(0, 64),
    ...(!CANNOT_REASON.test(info.id) && {
      include: ["reasoning.encrypted_content"],
      reasoning: { summary: "auto", ...(prompt.effort && { effort: commonEffort(prompt.effort) }) },
    }),
    ...(prompt.system && { instructions: prompt.system }),
    ...(hasTools && { tools: prompt.tools.map(toTool) }),
    ...(hasTools && prompt.forbidCalls && { tool_choice: "none" }),
    input: prompt.turns.flatMap(toItems),
  };
}

function toTool({ name, description, inputSchema }: ToolSpec): JsonObject {
  return { type: "function", name, description, parameters: adaptSchema(inputSchema, "responses"), strict: false };
}

function toItems(turn: Turn): Json[] {
  if (turn.role === "user") return [{ type: "message", role: "user", content: turn.content.map(toPart) }];
  const own = turn.native && turn.isWithheld ? withoutProse(turn.native.filter(isJsonObject)) : turn.native;
  return [...(own ?? foreignItems(turn)), ...turn.results.map(toOutput)];
}

/** Reasoning is refused without the item that followed it, so such a message stays, emptied of its words. */
function withoutProse(items: JsonObject[]): JsonObject[] {
  return items.flatMap((item, index) => {
    if (item.type !== "message") return [item];
    const content = [{ type: "output_text", text: "…", annotations: [] }];
    return items[index - 1]?.type === "reasoning" ? [{ ...item, content }] : [];
  });
}

function foreignItems({ text, calls }: AssistantTurn): JsonObject[] {
  const items = calls.map(({ id, name, input }) => ({
    type: "function_call",
    call_id: id,
    name,
    arguments: JSON.stringify(input),
  }));
  return text ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }, ...items] : items;
}

function toOutput(result: ToolMessage): JsonObject {
  const output = imagesOf(result).length > 0 ? result.content.map(toPart) : textOf(result);
  return { type: "function_call_output", call_id: result.callId, output };
}

function toPart(block: Content): JsonObject {
  if (block.type === "text") return { type: "input_text", text: block.text };
  return { type: "input_image", image_url: dataUrl(block), detail: "auto" };
}
