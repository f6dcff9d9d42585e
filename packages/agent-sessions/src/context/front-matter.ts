import { isJsonObject, type Json, type JsonObject } from "@haru/agent-core";

export interface FrontMatter {
  data: JsonObject;
  body: string;
}

/** Splits a Markdown file into its YAML fields and its body. Fields that are not valid YAML are kept as text. */
export async function parseFrontMatter(text: string): Promise<FrontMatter> {
  const source = text.trimStart().replaceAll("\r\n", "\n");
  if (!/^---[ \t]*\n/.test(source) || !/\n---[ \t]*(\n|$)/.test(source)) return { data: {}, body: text };

  const [{ default: matter }, yaml] = await Promise.all([import("gray-matter"), import("yaml")]);
  const parse = (block: string): JsonObject | undefined => {
    try {
      const value: unknown = yaml.parse(block, { logLevel: "error" });
      return isJsonObject(value) ? value : undefined;
    } catch {
      return undefined;
    }
  };
  const readFields = (block: string): JsonObject =>
    parse(block) ?? Object.assign({}, ...block.split(/\n(?=[\w-]+:)/).map((field) => parse(field) ?? asText(field)));

  // gray-matter would otherwise eval front matter that calls itself JavaScript.
  const file = matter(source, { engines: { yaml: readFields, js: refuse, javascript: refuse } });
  // With no fields, the dashes were horizontal rules around prose.
  const isProse = Object.keys(file.data).length === 0 && file.matter.trim() !== "";
  return isProse ? { data: {}, body: text } : { data: file.data, body: file.content.replace(/^[ \t]*\n/, "") };
}

function refuse(): never {
  throw new Error("Front matter must be YAML.");
}

/** Reads a field such as `paths: *.ts`, or a list of such values, the way its author meant it. */
function asText(field: string): JsonObject {
  const [, key, rest] = /^\s*([\w-]+):(.*)$/s.exec(field) ?? [];
  if (key === undefined || rest === undefined) return {};
  const lines = rest
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
  const isList = lines.every((line) => line.startsWith("- "));
  const value: Json = isList ? lines.map((line) => unquote(line.slice(2).trim())) : lines.join("\n");
  return { [key]: value };
}

function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, "$2");
}
