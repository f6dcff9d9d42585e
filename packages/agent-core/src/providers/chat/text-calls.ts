import { isJsonObject, type Json, type JsonObject, parseJson } from "../../model/json.ts";
import type { ToolSpec } from "../../model/model.ts";

export interface WrittenCall {
  name: string;
  input: JsonObject;
}

const FENCED = /^```\w*\s*\n([\s\S]*)\n\s*```$/;
const MARKER = /^(\[TOOL_CALLS\]|<\|python_tag\|>)/;
const WRAPPER_TAG = /\s*<(?<tag>tool_call|tool_use|function_calls?|tools)>(?<body>[\s\S]*?)<\/\k<tag>>/gy;
const FUNCTION_TAG = /\s*<(?<tag>function|invoke)(?:=| name=)"?(?<name>[\w-]+)"?>(?<body>[\s\S]*?)<\/\k<tag>>/gy;
const PARAMETER_TAG = /\s*<parameter(?:=| name=)"?(?<name>[\w.-]+)"?>\n?(?<body>[\s\S]*?)\n?<\/parameter>/gy;

/**
 * The calls that a model wrote as text because its server did not parse them. There are none unless the whole reply
 * is calls of the tools on offer, so that an example quoted in prose never runs.
 */
export function callsWrittenAsText(text: string, tools: ToolSpec[]): WrittenCall[] {
  const bare = text.trim().replace(FENCED, "$1").replace(MARKER, "");
  const calls = parse(bare, tools);
  const isOffered = (call: WrittenCall | undefined): call is WrittenCall =>
    tools.some(({ name }) => name === call?.name);
  return calls.every(isOffered) ? calls : [];
}

/** Anything that is not a call gives an `undefined`. */
function parse(text: string, tools: ToolSpec[]): (WrittenCall | undefined)[] {
  const wrappers = tagsMakingUp(text, WRAPPER_TAG);
  if (wrappers?.length) return wrappers.flatMap(({ body }) => parse(body, tools));
  const functions = tagsMakingUp(text, FUNCTION_TAG);
  if (functions?.length) return functions.map(({ name, body }) => fromTag(name, body, tools));
  const json = parseJson(text) ?? null;
  return [isJsonObject(json) ? (json.tool_calls ?? json) : json].flat().map(fromJson);
}

/** The tags in `text`, provided that it holds nothing else. */
function tagsMakingUp(text: string, pattern: RegExp): { name: string; body: string }[] | undefined {
  if (text.replace(pattern, "").trim() !== "") return undefined;
  return [...text.matchAll(pattern)].map(({ groups }) => ({ name: groups?.name ?? "", body: groups?.body ?? "" }));
}

function fromJson(value: Json): WrittenCall | undefined {
  if (!isJsonObject(value)) return undefined;
  if (isJsonObject(value.function)) return fromJson(value.function);
  const { name, tool, type: _type, id: _id, ...rest } = value;
  const [key = "", ...others] = Object.keys(rest);
  // Any further field suggests data about a tool, such as its definition.
  if (others.length > 0 || !/^(arguments|parameters|input|args)$/.test(key)) return undefined;
  const given = rest[key];
  const input = typeof given === "string" ? parseJson(given) : given;
  return isJsonObject(input) ? { name: String(name ?? tool), input } : undefined;
}

function fromTag(name: string, body: string, tools: ToolSpec[]): WrittenCall | undefined {
  const parameters = tagsMakingUp(body, PARAMETER_TAG);
  if (!parameters) return fromJson({ name, arguments: body });
  const properties = tools.find((tool) => tool.name === name)?.inputSchema.properties;
  const typed = parameters.map(({ name: key, body: text }) => {
    const property = isJsonObject(properties) ? properties[key] : undefined;
    const isText = isJsonObject(property) && [property.type].flat().includes("string");
    return [key, isText ? text : (parseJson(text) ?? text)];
  });
  return { name, input: Object.fromEntries(typed) };
}
