import { EFFORTS, isJsonObject } from "@haru/agent-core";
import { inspectImage } from "../image.ts";
import { object, objects, present, string } from "../json.ts";
import { firstViolation, isOneOf, type Reasons, type Rules, repeated } from "../rules.ts";
import { optionalProperties, schemasIn } from "../schema.ts";
import type { RecordedRequest } from "../types.ts";
import { type AnthropicRequest, BLOCK_FIELDS, extraFields, FIELDS, ofType, readRequest } from "./request.ts";
import { blocksOf } from "./signature.ts";

const NAME = /^[\w-]{1,64}$/;
const MB = 1024 * 1024;
const BINDING_BETA = "thinking-binding-controls-2026-08-01";

const RULES: Rules<AnthropicRequest> = {
  *A1({ body, headers, version, turns, tools, blocks }): Reasons {
    const limit = version < 4.6 ? 64_000 : 128_000;
    const max = body.max_tokens;
    if (!headers["anthropic-version"]) yield "the anthropic-version header is required";
    if (!string(body.model)) yield "model is required";
    if (typeof max !== "number" || !Number.isInteger(max) || max < 1 || max > limit)
      yield `max_tokens must be 1 to ${limit}`;
    if (turns.length === 0) yield "messages must not be empty";
    for (const { role } of turns) if (!isOneOf(role, ["user", "assistant", "system"])) yield `unknown role ${role}`;
    for (const { type } of blocks) if (!BLOCK_FIELDS[string(type)]) yield `unknown block type ${type}`;
    const extra = [
      ...extraFields(body, FIELDS.request),
      ...objects(body.messages).flatMap((message) => extraFields(message, FIELDS.message)),
      ...tools.flatMap((tool) => extraFields(tool, FIELDS.tool)),
      ...blocks.flatMap((block) => extraFields(block, BLOCK_FIELDS[string(block.type)] ?? "")),
    ];
    for (const name of extra) yield `${name}: Extra inputs are not permitted`;
  },
  *A2({ body }): Reasons {
    for (const name of present(body, ["temperature", "top_p", "top_k"])) yield `${name} is not supported`;
  },
  *A3({ turns, blocks }): Reasons {
    for (const id of repeated(ofType(blocks, "tool_use").map((call) => call.id))) yield `two calls have the id ${id}`;
    for (const [index, turn] of [...turns, { role: "user", blocks: [] }].entries()) {
      const calls = ofType(turns[index - 1]?.blocks, "tool_use").map((call) => call.id);
      const results = ofType(turn.blocks, "tool_result").map((result) => result.tool_use_id);
      for (const id of calls) if (turn.role !== "user" || !results.includes(id)) yield `${id} has no tool_result next`;
      for (const id of results) if (!calls.includes(id)) yield `the result for ${id} follows no such call`;
      for (const id of repeated(results)) yield `${id} has two results`;
      if (turn.blocks.slice(0, results.length).some(({ type }) => type !== "tool_result"))
        yield "results must come first";
    }
  },
  *A4({ blocks, tools }): Reasons {
    const calls = ofType(blocks, "tool_use");
    for (const { id, input } of calls) {
      if (!NAME.test(string(id))) yield `the call id ${id} must match ${NAME}`;
      if (!isJsonObject(input)) yield `the input of ${id} must be an object`;
    }
    for (const { name } of [...tools, ...calls])
      if (!NAME.test(string(name))) yield `the name ${name} must match ${NAME}`;
    for (const name of repeated(tools.map((tool) => tool.name))) yield `two tools are named ${name}`;
  },
  *A5({ body, blocks }): Reasons {
    if (ofType(blocks, "text").some(({ text }) => !string(text).trim())) yield "a text block is blank";
    if (objects(body.messages).some(({ content }) => blocksOf(content).length === 0)) yield "a message is empty";
  },
  *A6({ blocks }): Reasons {
    for (const result of ofType(blocks, "tool_result")) {
      const content = blocksOf(result.content);
      if ("is_error" in result && "status" in result) yield "is_error and status exclude each other";
      if (result.is_error && content.length === 0) yield "an error result is empty";
      if (result.is_error && ofType(content, "image").length > 0) yield "an error result holds an image";
    }
  },
  *A7({ turns, version }): Reasons {
    if (turns[0]?.role === "assistant") yield "the first message must be the user's";
    if (turns.at(-1)?.role === "assistant" && version >= 4.6) yield "this model does not support prefill";
  },
  *A8({ broken }): Reasons {
    if (broken.has("block")) yield "a thinking block was changed, is unsigned, or was signed by another model";
    if (broken.has("order")) yield "a thinking block was left out or moved";
  },
  // Refused under drop_block too, where the real API would quietly lose the reasoning.
  *A9({ broken, thinking, headers }): Reasons {
    if (broken.has("prefix")) yield "Invalid signature. The block is bound to a different conversation";
    if (!thinking.block_binding) return;
    if (!headers["anthropic-beta"]?.includes(BINDING_BETA)) yield `block_binding needs the beta ${BINDING_BETA}`;
    if (thinking.type === "disabled") yield "block_binding cannot be combined with disabled thinking";
  },
  *A10({ body, thinking, family, version }): Reasons {
    if (!body.thinking) return;
    const aboveHigh = isOneOf(object(body.output_config).effort, ["xhigh", "max"]);
    const supported: Record<string, boolean> = {
      adaptive: version >= 4.6,
      enabled: family === "haiku" || version < (family === "opus" ? 4.7 : 5),
      disabled: family === "haiku" ? !aboveHigh : family !== "fable" && version < 5.5,
      between_tools: family === "sonnet" && version === 5.5,
    };
    if (!supported[string(thinking.type)]) yield `thinking.type ${thinking.type} is not supported by ${body.model}`;
    const budget = Number(thinking.budget_tokens);
    if (thinking.type === "enabled" && !(budget >= 1024 && budget < Number(body.max_tokens))) {
      yield "budget_tokens must be at least 1024 and below max_tokens";
    }
  },
  *A11({ body, version }): Reasons {
    const { effort } = object(body.output_config);
    const levels = version < 4.6 ? [] : EFFORTS.filter((level) => version > 4.6 || level !== "xhigh");
    if (effort !== undefined && !isOneOf(effort, levels)) yield `${body.model} does not support effort ${effort}`;
  },
  *A12({ body, thinking, family, version }): Reasons {
    if (!isOneOf(object(body.tool_choice).type, ["any", "tool"])) return;
    if (thinking.type === "enabled") yield "a call cannot be forced with budget thinking";
    if (family !== "haiku" && version >= (family === "fable" ? 5.1 : 5.5))
      yield `${body.model} cannot be forced to call`;
  },
  *A13({ body, tools, blocks }): Reasons {
    if (tools.length > 0) return;
    if (ofType(blocks, "tool_use").length > 0) yield "tools must stay while the history holds calls";
    if (body.tool_choice) yield "tool_choice needs tools";
  },
  *A14({ tools }): Reasons {
    for (const { name, input_schema: schema } of tools) {
      if (object(schema).type !== "object") yield `the schema of ${name} must have type object`;
      for (const keyword of present(schema, ["oneOf", "anyOf", "allOf"])) yield `${name} has ${keyword} at its root`;
      for (const key of Object.keys(object(object(schema).properties))) {
        if (!/^[\w.-]{1,64}$/.test(key)) yield `${name} has the invalid property key ${key}`;
      }
    }
  },
  *A15({ tools, version }): Reasons {
    const strict = tools.filter((tool) => tool.strict);
    const schemas = strict.flatMap((tool) => schemasIn(tool.input_schema));
    const unions = schemas.filter((schema) => schema.anyOf || Array.isArray(schema.type));
    if (strict.length > 20) yield "at most 20 tools may be strict";
    if (schemas.flatMap(optionalProperties).length + unions.length > 16) yield "over 16 optional or union parameters";
    if (version >= 5.6 && schemas.some((schema) => "nullable" in schema)) yield "nullable is not a standard keyword";
  },
  *A16({ body, tools, blocks }): Reasons {
    const marked = [...tools, ...blocks, body].filter((holder) => holder.cache_control);
    const lives = marked.map((holder) => object(holder.cache_control).ttl ?? "5m");
    if (marked.length > 4) yield `${marked.length} cache_control marks, where 4 is the most`;
    if (marked.some(({ type }) => string(type).endsWith("thinking"))) yield "a thinking block has cache_control";
    if (lives.includes("5m") && lives.lastIndexOf("1h") > lives.indexOf("5m")) yield "a 1h mark follows a 5m mark";
  },
  *A17({ text, blocks, version }): Reasons {
    const sources = ofType(blocks, "image").map((image) => object(image.source));
    const maxSide = sources.length > 20 ? 2000 : 8000;
    if (Buffer.byteLength(text) > 32 * MB) yield "the request is over 32 MB";
    if (sources.length > (version < 4.6 ? 100 : 600)) yield "the request has too many images";
    for (const { data, media_type } of sources.filter((source) => source.type === "base64")) {
      const image = inspectImage(Buffer.from(string(data), "base64"));
      if (string(data).length > 5 * MB) yield "an image is over 5 MB as base64";
      if (!image) yield "an image is not a JPEG, PNG, GIF or WebP";
      else if (image.mediaType !== media_type) yield `an image sent as ${media_type} is ${image.mediaType}`;
      else if (image.longestSide > maxSide) yield `an image is over ${maxSide} px a side`;
    }
  },
  *A18({ body, turns }): Reasons {
    for (const { role, blocks } of turns) {
      if (role === "assistant" && ofType(blocks, "document").length > 0) yield "an assistant message holds a document";
      if (role === "user" && ofType(blocks, "text").some((block) => block.citations)) yield "user text has citations";
    }
    // JSON.stringify escapes a surrogate only when it is alone; an even run of backslashes is plain text.
    if (/(?<!\\)(?:\\\\)*\\ud[89a-f]/.test(JSON.stringify(body))) yield "a string holds a lone surrogate";
  },
  *A19({ body, turns, family, version }): Reasons {
    const supported = family === "fable" || version >= (family === "opus" ? 4.8 : 5.5);
    for (const [index, { role }] of turns.entries()) {
      if (role !== "system") continue;
      if (!supported) yield `${body.model} takes no system message`;
      if (turns[index - 1]?.role !== "user") yield "a system message must follow the user's";
      if (turns[index + 1]?.role === "user") yield "a system message must be last or before the assistant's";
    }
  },
};

export function checkAnthropic(request: RecordedRequest): string | undefined {
  return firstViolation(RULES, readRequest(request));
}
