// The checks that OpenAI makes on both of its APIs.
import type { JsonObject } from "@haru/agent-core";
import { type Field, object, present, string } from "./json.ts";
import { isOneOf, type Reasons } from "./rules.ts";
import { hasType, schemasIn } from "./schema.ts";

const EFFORT_LEVELS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];

/** Zero for a model that is not a numbered GPT. */
export function gptVersion(model: Field): number {
  return Number(/^gpt-(\d+(?:\.\d+)?)/.exec(string(model))?.[1] ?? 0);
}

export function* checkReasoning(body: JsonObject, effort: Field): Reasons {
  const model = string(body.model);
  if (gptVersion(model) >= 6 && effort !== "none") {
    for (const name of present(body, ["temperature", "top_p", "logprobs", "top_logprobs"])) {
      yield `${name} is not supported while reasoning`;
    }
  }
  const refused =
    (effort !== undefined && !isOneOf(effort, EFFORT_LEVELS)) ||
    (effort === "none" && /^gpt-6\.2-sol|-astra/.test(model)) ||
    (effort === "minimal" && gptVersion(model) >= 5.4);
  if (refused) yield `${model} does not support effort ${effort}`;
}

export function* checkFunctions(functions: JsonObject[]): Reasons {
  for (const { name, parameters } of functions) {
    if (!/^[\w-]{1,64}$/.test(string(name))) yield `the tool name ${name} is invalid`;
    if (object(parameters).type !== "object") yield `the schema of ${name} must have type object`;
    for (const keyword of present(parameters, ["oneOf", "anyOf", "allOf", "enum", "const", "not"])) {
      yield `${name} has ${keyword} at its root`;
    }
    for (const schema of schemasIn(parameters)) {
      if (hasType(schema, "array") && !("items" in schema)) yield `${name} has an array without items`;
      if ("propertyNames" in schema) yield `${name} uses propertyNames`;
      if (/\(\?<?[=!]/.test(string(schema.pattern))) yield `${name} has a pattern with lookaround`;
    }
  }
}
