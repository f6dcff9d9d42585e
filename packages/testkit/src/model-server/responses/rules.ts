import type { JsonObject } from "@haru/agent-core";
import { object, objects, string } from "../json.ts";
import { checkFunctions, checkReasoning } from "../openai-rules.ts";
import { firstViolation, isOneOf, type Reasons, type Rules, repeated } from "../rules.ts";
import { hasType, optionalProperties, schemasIn } from "../schema.ts";
import type { RecordedRequest } from "../types.ts";
import { decrypt, itemPrefixes, itemsOf, type ReasoningOrigin, reasoningIdFor } from "./encryption.ts";

interface ResponsesRequest {
  body: JsonObject;
  items: JsonObject[];
  calls: JsonObject[];
  functions: JsonObject[];
  reasoning: { item: JsonObject; index: number; origin: ReasoningOrigin | undefined }[];
}

const RULES: Rules<ResponsesRequest> = {
  *R1({ items, calls }): Reasons {
    for (const id of repeated(calls.map((call) => call.call_id))) yield `two calls have the id ${id}`;
    const open = new Set<string>();
    for (const item of items) {
      const id = string(item.call_id);
      if (item.type === "function_call") open.add(id);
      if (item.type === "function_call_output" && !open.delete(id)) yield `No tool call found for the output ${id}`;
    }
    for (const id of open) yield `No tool output found for function call ${id}`;
    for (const call of calls) if (typeof call.arguments !== "string") yield "arguments must be a string";
  },
  *R2({ items, calls }): Reasons {
    for (const id of items.flatMap((item) => [item.id, item.call_id]))
      if (string(id).length > 64) yield `${id} is too long`;
    for (const { id, call_id } of calls) {
      if (!string(call_id)) yield "a call has no call_id";
      if (id !== undefined && !string(id).startsWith("fc")) yield `the item id ${id} must begin with fc`;
    }
  },
  // This server stores nothing, whatever `store` says.
  *R3({ items, reasoning }): Reasons {
    for (const { type, id, encrypted_content } of items) {
      if (type === "item_reference" || (type === "reasoning" && !encrypted_content))
        yield `Item with id '${id}' not found`;
    }
    if (reasoning.some(({ item }) => !Array.isArray(item.summary))) yield "a reasoning item needs summary";
  },
  *R4({ reasoning }): Reasons {
    for (const { item, origin } of reasoning)
      if (!origin) yield `the encrypted content of ${item.id} could not be verified`;
  },
  *R5({ items, reasoning }): Reasons {
    for (const { item, index, origin } of reasoning) {
      if (items[index + 1]?.id !== origin?.next) yield `${item.id} was sent without its required following item`;
    }
    const sent = new Set(reasoning.map(({ item }) => item.id));
    for (const { id } of items) {
      const needed = reasoningIdFor(id);
      if (needed && !sent.has(needed)) yield `${id} was sent without its required reasoning item`;
    }
  },
  *R6({ body }): Reasons {
    yield* checkReasoning(body, object(body.reasoning).effort);
  },
  *R7({ body }): Reasons {
    if (Number(body.max_output_tokens ?? 16) < 16) yield "max_output_tokens must be at least 16";
  },
  *R8({ functions }): Reasons {
    yield* checkFunctions(functions);
  },
  *R9({ functions }): Reasons {
    for (const { name, strict, parameters } of functions) {
      if (typeof strict !== "boolean") yield `${name} must state strict`;
      for (const schema of strict ? schemasIn(parameters).filter((inner) => hasType(inner, "object")) : []) {
        if (schema.additionalProperties !== false) yield `${name} is strict, and needs additionalProperties: false`;
        for (const key of optionalProperties(schema)) yield `${name} is strict, and must require ${key}`;
      }
    }
  },
  *R10({ items }): Reasons {
    for (const { type, role, content, output } of items) {
      if (type === "reasoning") continue;
      const allowed = role === "assistant" ? ["output_text", "refusal"] : ["input_text", "input_image"];
      for (const part of objects(content ?? output)) {
        if (!isOneOf(part.type, allowed)) yield `${role ?? type} content cannot be ${part.type}`;
      }
    }
  },
  // The real API accepts these and answers worse.
  *R11({ body, items, calls, functions, reasoning }): Reasons {
    for (const { id, role, phase } of items) if (id && role === "assistant" && !phase) yield `${id} lost its phase`;
    for (const { id, status } of calls) if (id && !status) yield `${id} lost its status`;
    if (calls.length > 0 && functions.length === 0) yield "tools must stay while the input holds calls";
    const prefixes = reasoning.length > 0 ? itemPrefixes(body) : [];
    for (const { item, index, origin } of reasoning) {
      if (origin?.model !== body.model) yield `${item.id} would be dropped for model_mismatch`;
      if (origin?.prefix !== prefixes[index]) yield `${item.id} would be dropped for prefix_mismatch`;
    }
  },
};

export function checkResponses({ body }: RecordedRequest): string | undefined {
  const items = itemsOf(body);
  return firstViolation(RULES, {
    body,
    items,
    calls: items.filter((item) => item.type === "function_call"),
    functions: objects(body.tools).filter((tool) => tool.type === "function"),
    reasoning: items.flatMap((item, index) =>
      item.type === "reasoning" ? [{ item, index, origin: decrypt(item.encrypted_content) }] : [],
    ),
  });
}
