import { type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import { declaredInputsOf, type Input, mainInputOf } from "../programs/inputs.ts";
import type { Manifest } from "../programs/types.ts";

/** A quoted value, or else all up to the next name. */
const PAIR = /([^\s=]+)=(?:"((?:[^"\\]|\\.)*)"(?=\s|$)|'([^']*)'(?=\s|$))?/suy;

/** What follows `/id`: a JSON object, `name=value` pairs, or plain text for the main input. */
export function readArguments(typed: string, manifest: Manifest): JsonObject {
  const text = typed.trim();
  if (!text) return {};
  const inputs = declaredInputsOf(manifest);
  if (/^\{\s*["}]/.test(text)) return parsed(text, "The arguments") as JsonObject;
  const pairs = pairsIn(text, inputs);
  if (pairs) return pairs;
  const main = mainInputOf(inputs);
  if (main) return { [main.name]: valueFor(main, text) };
  const names = inputs.map(({ name }) => `${name}=…`).join(" ");
  throw new Error(names ? `Name the arguments: /${manifest.id} ${names}` : `/${manifest.id} takes no plain text.`);
}

/** Only the skill's own names count, so an `=` inside a sentence or an address stays text. */
function pairsIn(text: string, inputs: Input[]): JsonObject | undefined {
  const named = (name: string | undefined): Input | undefined => inputs.find((each) => each.name === name);
  const starts = [...text.matchAll(/(?<=^|\s)([^\s=]+)=/gu)]
    .filter(([, name]) => named(name))
    .map(({ index }) => index);
  const args = new Map<string, Json>();
  for (let at = 0; at < text.length; ) {
    const [whole = "", name, doubled, single] = PAIR.exec(text.slice(at)) ?? [];
    PAIR.lastIndex = 0;
    const input = named(name);
    if (!input && at === 0) return undefined;
    if (!input) throw new Error(`Expected name=value at: ${text.slice(at)}`);
    if (args.has(input.name)) throw new Error(`${name} is given twice. Quote a value that holds "${name}=".`);
    const from = at + whole.length;
    const quoted = doubled?.replace(/\\(["\\])/g, "$1") ?? single;
    const end = quoted === undefined ? (starts.find((start) => start > from) ?? text.length) : from;
    args.set(input.name, valueFor(input, quoted ?? text.slice(from, end).trim()));
    at = text.length - text.slice(end).trimStart().length;
  }
  return Object.fromEntries(args);
}

/** Numbers and booleans are left to the skill's own check, which coerces them. */
function valueFor({ name, type }: Input, text: string): Json {
  if (type === "object" || (type === "array" && text.startsWith("["))) return parsed(text, name);
  return type === "array" ? text.split(",").flatMap((item) => item.trim() || []) : text;
}

function parsed(text: string, what: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${what} must be valid JSON: ${messageOf(error)}`);
  }
}
