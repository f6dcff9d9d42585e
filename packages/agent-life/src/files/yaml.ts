import { readFile, stat } from "node:fs/promises";
import { decodeText, isJsonObject, type JsonObject } from "@haru/agent-sdk";

const MAX_KIB = 256;

export async function readYamlText(path: string): Promise<string> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error("is not a file");
  if (stats.size > MAX_KIB * 1024) throw new Error(`is larger than ${MAX_KIB} KiB`);
  return decodeText(await readFile(path));
}

/** The one map that a file holds. `required` names its fields, for the error about anything else. */
export async function parseYamlMap(text: string, required: string): Promise<JsonObject> {
  const { parseAllDocuments } = await import("yaml");
  const documents = parseAllDocuments(withPlainSpaces(text), { merge: true, logLevel: "silent" });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new SyntaxError(`not valid YAML: ${error.message.split(":\n", 1)[0]}`);
  const [value, ...more] = documents.map((document) => document.toJS()).filter((each) => each !== null);
  if (more.length > 0) throw new Error("holds several YAML documents; remove the --- between them");
  if (!isJsonObject(value)) throw new Error(`must be a map of fields, with at least ${required}`);
  return value;
}

/** Text copied from a web page has no-break spaces around its keys and in its lists, which YAML would take as letters. */
export function withPlainSpaces(text: string): string {
  const layout = /^\p{Zs}*(?:-\p{Zs}+)?(?:[\p{L}\p{N}_-]+:\p{Zs}+)?(?:[{[].*)?/gmu;
  const outsideQuotes = (part: string): string =>
    part.replace(/("[^"]*"|'[^']*')|\p{Zs}/gu, (_, quoted) => quoted ?? " ");
  return text.replace(/\r\n?/g, "\n").replace(layout, outsideQuotes);
}
