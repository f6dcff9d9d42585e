import { isJsonObject, type Json, type JsonObject } from "@haru/agent-core";
import { readSimple } from "./simple-yaml.ts";

export interface FrontMatter {
  data: JsonObject;
  body: string;
}

/** These hold text as written, in which `#`, `:` and `[` mean nothing. */
const PROSE_KEY = /^(description|when.?to.?use|argument.?hint|title)$/i;
/** Only these end a description that runs on without indentation. */
const KNOWN_KEY = new RegExp(
  "^(name|description|when.?to.?use|argument.?hint|arguments|user.?invocable|model|effort|context|agent|background|" +
    "hooks|paths|shell|license|metadata|color|skills|memory|permissionMode|maxTurns|mcpServers|initialPrompt)[ \\t]*:",
);
/** These open a field in any case, and even when they are indented by mistake. */
const RESTRICTION = /^(?=[ \t]*(?:(?:(?:dis)?allowed.?)?tools|disable.?model.?invocation)[ \t]*:)/im;
const FIELD = /^["']?([\w-]+)["']?[ \t]*:(.*)$/s;
const FIELD_START = /\n(?=["']?[\w-]+["']?[ \t]*:)/;

/** Past these, fields are read as text, so that no file can hold up a start. */
const MAX_YAML_FIELDS = 100;
const MAX_ANCHOR_TEXT = 2000;

let matter: typeof import("gray-matter") | undefined;

/** Splits a Markdown file into its YAML fields and its body. Fields that are not valid YAML are kept as text. */
export async function parseFrontMatter(text: string): Promise<FrontMatter> {
  const source = text.trimStart().replaceAll("\r\n", "\n");
  const closing = /^---[ \t]*\n/.test(source) && /\n---[ \t]*(?:\n(?:[ \t]*\n)?|$)/.exec(source);
  if (!closing) return { data: {}, body: text };

  matter ??= (await import("gray-matter")).default;
  // gray-matter copies a body, takes quadratic time over blank lines, and would eval what calls itself JavaScript.
  const head = matter(`${source.slice(0, closing.index).replace(/\n\s*\n/g, "\n\n")}\n---\n`, {
    delimiters: ["---", "---\n"],
    engines: { yaml: fieldsOf, js: refuse, javascript: refuse },
  });
  const data = await readFields(Object.values(head.data));
  // With no fields, the dashes were horizontal rules around prose.
  const isProse = Object.keys(data).length === 0 && head.matter.trim() !== "";
  return isProse ? { data: {}, body: text } : { data, body: source.slice(closing.index + closing[0].length) };
}

function refuse(): never {
  throw new Error("Front matter must be YAML.");
}

/** The lines of each field. They are read one by one, so that a fault in one costs no other. */
function fieldsOf(block: string): string[] {
  const indent = /^[ \t]*(?=[^\s#])/m.exec(block)?.[0];
  const fields: string[] = [];
  for (const field of (indent ? block.replaceAll(`\n${indent}`, "\n") : block).split(FIELD_START)) {
    const last = fields.at(-1);
    const isMore = last !== undefined && !KNOWN_KEY.test(field) && field.search(RESTRICTION) !== 0 && runsOn(last);
    if (isMore) fields[fields.length - 1] += `\n${field}`;
    else fields.push(field);
  }
  const isPlain = (field: string): boolean => /^[\w-]+:[ \t]*[^\s|>"'#&{].*\n/.test(field);
  return fields.flatMap((field) => (isPlain(field) ? field.split(RESTRICTION).map((part) => part.trim()) : field));
}

function runsOn(field: string): boolean {
  return /^description:/i.test(field) && (/\n[^\s#]/.test(field) || field.trimEnd().slice(12).endsWith(":"));
}

async function readFields(fields: string[]): Promise<JsonObject> {
  const data: JsonObject = Object.create(null);
  let anchors = "";
  for (const [index, field] of fields.entries()) {
    const [, key, rest = ""] = FIELD.exec(field) ?? [];
    if (key === undefined) {
      // What comes before the first field may be a comment, or a whole map in braces.
      if (/^\s*\{/.test(field)) Object.assign(data, await parseYaml(field));
      continue;
    }
    const isProse = PROSE_KEY.test(key);
    const quick = isProse && !/^\s*["'|>]/.test(rest) ? asProse(rest) : readSimple(rest);
    const yaml = `${/\*\w/.test(rest) ? anchors : ""}${field}\n`;
    const parsed = quick ?? (index < MAX_YAML_FIELDS ? await parseYaml(yaml) : undefined)?.[key];
    const value = parsed === undefined ? asText(rest, isProse) : parsed;
    if (quick === undefined && anchors.length < MAX_ANCHOR_TEXT && /:\s+&\w/.test(field)) anchors += `${field}\n`;
    const earlier = data[key];
    data[key] = earlier !== undefined && /^disallowed/i.test(key) ? [earlier, value].flat() : value;
  }
  return data;
}

function asProse(rest: string): string {
  return rest.includes("\n") ? linesOf(rest).join(/\n[^\s#]/.test(rest) ? "\n" : " ") : rest.trim();
}

async function parseYaml(source: string): Promise<JsonObject | undefined> {
  const { parse } = await import("yaml");
  try {
    const value: unknown = parse(source, { logLevel: "error" });
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a field such as `paths: *.ts`, or a list of such values, the way its author meant it. */
function asText(rest: string, isProse: boolean): Json {
  const lines = linesOf(rest.replace(/^[ \t]*[|>][+-]?[ \t]*\n/, ""));
  if (!isProse && lines.every((line) => line.startsWith("- ")))
    return lines.map((line) => unquote(line.slice(2).trim()));
  return unquote(lines.join(/^[ \t]*>/.test(rest) ? " " : "\n"));
}

function linesOf(rest: string): string[] {
  const lines = rest.split("\n").map((line) => line.trim());
  return lines.filter((line, index) => line !== "" && (index === 0 || !line.startsWith("#")));
}

function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, "$2");
}
