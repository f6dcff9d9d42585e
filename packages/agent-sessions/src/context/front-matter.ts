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
    "hooks|paths|shell|license|metadata|color|skills|memory|permission.?[mM]ode|" +
    "max.?[tT]urns|mcpServers|initialPrompt|isolation|omitClaudeMd)[ \\t]*:",
);
/** These open a field in any case, and even when they are indented by mistake. */
const RESTRICTION = /^(?=[ \t]*(?:(?:(?:dis)?allowed.?)?tools|disable.?model.?invocation)[ \t]*:)/im;
const FIELD = /^["']?([\w-]+)["']?[ \t]*:(.*)$/s;
const FIELD_START = /\n(?=["']?[\w-]+["']?[ \t]*:)/;

/** Past these, fields are read as text, so that no file can hold up a start. */
const MAX_YAML_FIELDS = 100;
const MAX_YAML_TEXT = 20_000;
const MAX_ANCHOR_TEXT = 2000;

/**
 * Splits a Markdown file into its YAML fields and its body. Fields that are not valid YAML are kept as text. Those whose
 * keys `wanted` does not match are left unread, and are null.
 */
export async function parseFrontMatter(text: string, wanted?: RegExp): Promise<FrontMatter> {
  const source = text.trimStart().replaceAll("\r\n", "\n");
  const closing = /^---[ \t]*\n/.test(source) && /\n---[ \t]*(?:\n(?:[ \t]*\n)?|$)/.exec(source);
  if (!closing) return { data: {}, body: text };

  // Runs of blank lines would take quadratic time.
  const block = source.slice(source.indexOf("\n"), closing.index).replace(/\n\s*\n/g, "\n\n");
  const data = await readFields(fieldsOf(block), wanted);
  // With no fields, the dashes were horizontal rules around prose.
  const isProse = Object.keys(data).length === 0 && block.trim() !== "";
  return isProse ? { data: {}, body: text } : { data, body: source.slice(closing.index + closing[0].length) };
}

/** The lines of each field. They are read one by one, so that a fault in one costs no other. */
function fieldsOf(block: string): string[] {
  const indent = /^[ \t]*(?=[^\s#])/m.exec(block)?.[0];
  const fields: string[] = [];
  for (const field of (indent ? block.replaceAll(`\n${indent}`, "\n") : block).split(FIELD_START)) {
    const last = fields.at(-1);
    const isMore = last !== undefined && runsOn(last) && !KNOWN_KEY.test(field) && field.search(RESTRICTION) !== 0;
    if (isMore) fields[fields.length - 1] += `\n${field}`;
    else fields.push(field);
  }
  return fields.some(isPlainAndLong) ? fields.flatMap(apartFromRestrictions) : fields;
}

function isPlainAndLong(field: string): boolean {
  return /^[\w-]+:[ \t]*[^\s|>"'#&{].*\n/.test(field);
}

function apartFromRestrictions(field: string): string[] {
  return isPlainAndLong(field) ? field.split(RESTRICTION).map((part) => part.trim()) : [field];
}

function runsOn(field: string): boolean {
  return /^description:/i.test(field) && (/\n[^\s#]/.test(field) || field.trimEnd().slice(12).endsWith(":"));
}

async function readFields(fields: string[], wanted: RegExp | undefined): Promise<JsonObject> {
  const data: JsonObject = Object.create(null);
  let anchors = "";
  let parses = 0;
  for (const field of fields) {
    const match = FIELD.exec(field);
    const key = match?.[1];
    if (key === undefined) {
      // What comes before the first field may be a comment, or a whole map in braces.
      if (/^\s*\{/.test(field) && field.length <= MAX_YAML_TEXT) Object.assign(data, await parseYaml(field));
      continue;
    }
    const isProse = PROSE_KEY.test(key);
    const before = anchors;
    if (!isProse && anchors.length < MAX_ANCHOR_TEXT && /:\s+&\w/.test(field)) anchors += `${field}\n`;
    if (wanted?.test(key) === false) {
      data[key] = null;
      continue;
    }
    const rest = match?.[2] ?? "";
    const quick = isProse && !/^\s*["'|>]/.test(rest) ? asProse(rest) : readSimple(rest);
    const needsParser = quick === undefined && field.length <= MAX_YAML_TEXT && parses++ < MAX_YAML_FIELDS;
    const parsed = needsParser ? (await parseYaml((/\*\w/.test(rest) ? before : "") + field))?.[key] : quick;
    const value = parsed === undefined ? asText(rest, isProse) : parsed;
    const earlier = data[key];
    data[key] = earlier !== undefined && /^disallowed/i.test(key) ? [earlier, value].flat() : value;
  }
  return data;
}

function asProse(rest: string): string {
  return rest.includes("\n") ? linesOf(rest).join(/\n[^\s#]/.test(rest) ? "\n" : " ") : rest.trim();
}

async function parseYaml(source: string): Promise<JsonObject | undefined> {
  const [{ default: matter }, { parse }] = await Promise.all([import("gray-matter"), import("yaml")]);
  // gray-matter would eval what calls itself JavaScript.
  const engines = {
    // A pretty error quotes its line, which takes quadratic time on a line full of them.
    yaml: (text: string): object => parse(`${text}\n`, { logLevel: "error", prettyErrors: false }),
    js: refuse,
    javascript: refuse,
  };
  try {
    const value: unknown = matter(`---\n${source}\n---\n`, { delimiters: ["---", "---\n"], engines }).data;
    // An anchor can make a value hold itself, which this refuses.
    return isJsonObject(value) ? JSON.parse(JSON.stringify(value)) : undefined;
  } catch {
    return undefined;
  }
}

function refuse(): never {
  throw new Error("Front matter must be YAML.");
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
