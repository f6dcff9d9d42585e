import type { Asker, OpenQuestion } from "@haru/agent-core";
import type { ElicitRequestFormParams, ElicitResult } from "@modelcontextprotocol/client";

type Value = string | number | boolean | string[];
type Titled = { const: string; title?: string }[];

interface Field {
  type: string;
  title?: string;
  description?: string;
  default?: Value;
  minimum?: number;
  maximum?: number;
  enum?: string[];
  enumNames?: string[];
  oneOf?: Titled;
  anyOf?: Titled;
  items?: Omit<Field, "type">;
}

const MAX_TRIES = 3;

/** Puts a server's form to the user, a field at a time. The title says who is asking. */
export async function elicit(
  server: string,
  { message, requestedSchema }: ElicitRequestFormParams,
  ask: Asker,
  signal: AbortSignal,
): Promise<ElicitResult> {
  const title = `The MCP server ${server} asks:`;
  const fields = Object.entries(requestedSchema.properties) as [string, Field][];
  if (fields.length === 0) {
    const answer = await ask({ title, details: [message], options: [{ label: "No" }, { label: "Yes" }] }, signal);
    if (!answer) return { action: "cancel" };
    return answer[0] === "Yes" ? { action: "accept", content: {} } : { action: "decline" };
  }

  const content: Record<string, Value> = {};
  for (const [name, field] of fields) {
    const isRequired = requestedSchema.required?.includes(name) && field.default === undefined;
    const details = [message, [field.title ?? name, field.description].filter(Boolean).join(": ")];
    for (let tries = 0; ; tries++) {
      const answer = tries < MAX_TRIES ? await ask({ title, details, ...questionOf(field) }, signal) : undefined;
      if (!answer) return { action: "cancel" };
      const given = answer.filter((text) => text.trim() !== "");
      if (given.length === 0 && !isRequired) break;
      const value = valueFrom(given, field);
      if (value === undefined) continue;
      content[name] = value;
      break;
    }
  }
  return { action: "accept", content };
}

/** By label. */
function choicesOf(field: Field): Map<string, string | boolean> {
  if (field.type === "boolean") return new Map(Object.entries({ No: false, Yes: true }));
  const { enum: plain = [], enumNames, oneOf, anyOf } = field.items ?? field;
  const titled = oneOf ?? anyOf ?? plain.map((value, index) => ({ const: value, title: enumNames?.[index] }));
  return new Map(titled.map((choice) => [choice.title ?? choice.const, choice.const]));
}

function questionOf(field: Field): Omit<OpenQuestion, "title"> {
  const choices = [...choicesOf(field)];
  if (choices.length === 0) return { options: [], initial: field.default?.toString() };
  const current = choices.findIndex(([, value]) => value === field.default);
  const options = choices.map(([label]) => ({ label }));
  return { options, multiple: field.type === "array", current: current === -1 ? undefined : current };
}

/** Undefined when the answer does not fit the field. */
function valueFrom(given: string[], field: Field): Value | undefined {
  const choices = choicesOf(field);
  const [first] = given;
  if (first === undefined) return undefined;
  if (choices.size > 0 && !given.every((label) => choices.has(label))) return undefined;
  if (field.type === "array") return given.map((label) => String(choices.get(label) ?? label));
  if (field.type !== "number" && field.type !== "integer") return choices.get(first) ?? first;
  const number = Number(first);
  const fits = number >= (field.minimum ?? -Number.MAX_VALUE) && number <= (field.maximum ?? Number.MAX_VALUE);
  return fits && (field.type === "number" || Number.isInteger(number)) ? number : undefined;
}
