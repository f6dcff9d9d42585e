import { isJsonObject, type Json, type JsonObject } from "@haru/agent-core";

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

/** Splits a Markdown file into its YAML fields and its body. Fields that are not valid YAML are kept as text. */
export async function parseFrontMatter(text: string): Promise<FrontMatter> {
  const source = text.trimStart().replaceAll("\r\n", "\n");
  if (!/^---[ \t]*\n/.test(source) || !/\n---[ \t]*(\n|$)/.test(source)) return { data: {}, body: text };

  const { default: matter } = await import("gray-matter");
  // gray-matter would otherwise eval front matter that calls itself JavaScript.
  const file = matter(source, { engines: { yaml: fieldsOf, js: refuse, javascript: refuse } });
  const data = await readFields(Object.values(file.data));
  // With no fields, the dashes were horizontal rules around prose.
  const isProse = Object.keys(data).length === 0 && file.matter.trim() !== "";
  return isProse ? { data: {}, body: text } : { data, body: file.content.replace(/^[ \t]*\n/, "") };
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
    const isKnown = KNOWN_KEY.test(field) || field.search(RESTRICTION) === 0;
    if (last !== undefined && !isKnown && runsOn(last)) fields[fields.length - 1] += `\n${field}`;
    else fields.push(field);
  }
  const isPlain = (field: string): boolean => /^[\w-]+:[ \t]*[^\s|>"'#&{]/.test(field);
  return fields.flatMap((field) => (isPlain(field) ? field.split(RESTRICTION).map((part) => part.trim()) : field));
}

function runsOn(field: string): boolean {
  return /^description:/i.test(field) && /\n[^\s#]|[^\n]{12}:\s*$/.test(field);
}

async function readFields(fields: string[]): Promise<JsonObject> {
  const data = new Map<string, Json>();
  let anchors = "";
  for (const field of fields) {
    const [, key, rest = ""] = FIELD.exec(field) ?? [];
    // What comes before the first field may be a comment, or a whole map in braces.
    const read =
      key === undefined
        ? field.trim() && (await parseYaml(field))
        : { [key]: await readValue(key, rest, anchors + field) };
    if (/:\s+&\w/.test(field)) anchors += `${field}\n`;
    for (const [name, value] of Object.entries(read || {})) {
      const earlier = /^disallowed/i.test(name) ? data.get(name) : undefined;
      data.set(name, earlier === undefined ? value : [earlier, value].flat());
    }
  }
  return Object.fromEntries(data);
}

async function readValue(key: string, rest: string, yaml: string): Promise<Json> {
  const text = rest.trim();
  const isProse = PROSE_KEY.test(key);
  if (isProse && !/^["'|>]/.test(text)) return linesOf(rest).join(/\n[^\s#]/.test(rest) ? "\n" : " ");
  const simple = simpleValue(text, rest);
  if (simple !== undefined) return simple;
  const parsed = (await parseYaml(yaml))?.[key];
  return parsed === undefined ? asText(rest, isProse) : parsed;
}

/** Most fields are one line of words. The YAML parser would read them the same way, at many times the cost. */
function simpleValue(text: string, rest: string): Json | undefined {
  if (/^("[^"\\\n]*"|'[^'\n]*')$/.test(text)) return text.slice(1, -1);
  if (/^(true|false)$/.test(text)) return text === "true";
  const isPlain = /^[ \t]*(\p{L}|\d+\.\d+\.)/u.test(rest) && !/[\n#]/.test(text);
  return isPlain && !/^(true|false|null)$/i.test(text) ? text : undefined;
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
