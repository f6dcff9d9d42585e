import type { JsonObject } from "@haru/agent-core";
import { object, objects, string } from "../json.ts";
import type { RecordedRequest } from "../types.ts";
import { type Binding, blocksOf, brokenBindings } from "./signature.ts";

export interface Turn {
  role: string;
  blocks: JsonObject[];
}

/** A request laid out for the rules to read. */
export interface AnthropicRequest extends RecordedRequest {
  family: string;
  version: number;
  thinking: JsonObject;
  tools: JsonObject[];
  /** The messages, with neighbours of one role merged. */
  turns: Turn[];
  /** Every block in prompt order: the system prompt's, the messages', and those inside tool results. */
  blocks: JsonObject[];
  broken: Set<keyof Binding>;
}

export const FIELDS = {
  request: `model max_tokens messages system tools tool_choice thinking output_config stream cache_control metadata
    stop_sequences service_tier context_management temperature top_p top_k`,
  message: "role content",
  tool: "type name description input_schema cache_control strict eager_input_streaming defer_loading input_examples",
};

export const BLOCK_FIELDS: Record<string, string> = {
  text: "type cache_control text citations",
  image: "type cache_control source",
  document: "type cache_control source title context citations",
  thinking: "type cache_control thinking signature",
  redacted_thinking: "type cache_control data",
  tool_use: "type cache_control id name input caller",
  tool_result: "type cache_control tool_use_id content is_error status",
};

export function extraFields(value: JsonObject, allowed: string): string[] {
  const names = allowed.split(/\s+/);
  return Object.keys(value).filter((name) => !names.includes(name));
}

export function ofType(blocks: JsonObject[] | undefined, type: string): JsonObject[] {
  return blocks?.filter((block) => block.type === type) ?? [];
}

export function readRequest(request: RecordedRequest): AnthropicRequest {
  const { body } = request;
  // An unknown id counts as the newest Sonnet.
  const [, family = "sonnet", major = "99", minor = "0"] =
    /claude-([a-z]+)-(\d+)(?:-(\d)\b)?/.exec(string(body.model)) ?? [];
  const turns: Turn[] = [];
  for (const { role, content } of objects(body.messages)) {
    const last = turns.at(-1);
    if (last && last.role === role) last.blocks.push(...blocksOf(content));
    else turns.push({ role: string(role), blocks: blocksOf(content) });
  }
  const outer = [...blocksOf(body.system), ...turns.flatMap((turn) => turn.blocks)];
  return {
    ...request,
    family,
    version: Number(`${major}.${minor}`),
    thinking: object(body.thinking),
    tools: objects(body.tools).filter((tool) => !string(tool.type).startsWith("web_search")),
    turns,
    blocks: outer.flatMap((block) => [...blocksOf(block.content), block]),
    broken: brokenBindings(body),
  };
}
