import { isJsonObject, type Json, type JsonObject, readJsonFile } from "@haru/agent-sdk";
import * as z from "zod";
import { MASK, maskSecrets } from "../memory/secrets.ts";

const SECRET_NAME = /(key|token|secret|pass(word|wd|phrase)?|credential|auth(orization)?|cookie|(?<![a-z])pat)s?$/i;
/** `$NAME`, `${NAME}` or `$(command)`: it says where a secret is, and is none. */
const REFERENCE = /["']?\$(?:\{\w+\}|\([^)]*\)|[A-Z_][A-Z\d_]*\b)["']?/g;
const ONLY_REFERENCES = new RegExp(`^((Bearer|Basic|token) )?(${REFERENCE.source}|\\W)*$`);
const LOGIN_IN_ADDRESS = /(?<=https?:\/\/)(?!\[secret\]@)[^\s/@:]+(?=@)/g;
const PLAIN_VALUE = /^(true|false|yes|no|on|off|\d{1,5}|~?\/[^:=]*|)$/i;
/** Changing a guard would loosen it. The others hold digests, which look like secrets. */
const UNTOUCHED = /^permissions\.(deny|ask)$|\.(sha|gitCommitSha|digest|version|ref)$/;

export interface Scrubbed {
  value: Json;
  /** The dotted paths that lost a secret. */
  taken: string[];
}

export function readJson(path: string): Promise<Json> {
  return readJsonFile<Json>({ path, empty: {}, schema: async () => z.json() });
}

export async function scrubFile(path: string): Promise<Scrubbed> {
  return scrub(await readJson(path));
}

/** Settings without their secrets. A value that is one goes, and one within a command or an address is masked. */
export function scrub(settings: Json): Scrubbed {
  const taken: string[] = [];

  function visit(value: Json, path: string[], before?: Json): Json | undefined {
    if (UNTOUCHED.test(path.join("."))) return value;
    if (Array.isArray(value)) {
      return value
        .map((item, at) => visit(item, [...path, `${at}`], value[at - 1]))
        .filter((item) => item !== undefined);
    }
    if (isJsonObject(value)) return visitObject(value, path);
    if (value === null || typeof value === "boolean") return value;

    const text = String(value);
    const isFlagValue = typeof before === "string" && /^--?[\w-]+$/.test(before) && SECRET_NAME.test(before);
    const isWhole = (isFlagValue || isSecretField(path, value)) && !ONLY_REFERENCES.test(text);
    if (!isWhole && (typeof value === "number" || !holdsSecret(text, path))) return value;
    taken.push(path.join("."));
    return isWhole ? (isFlagValue ? MASK : undefined) : masked(text);
  }

  function visitObject(object: JsonObject, path: string[]): JsonObject {
    const pairs = Object.entries(object).map(([key, value]) => [key, visit(value, [...path, key])]);
    return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
  }

  return { value: visit(settings, []) ?? {}, taken };
}

/** Nobody can tell a server's secret by its look, so each of its headers and variables counts, unless plainly none. */
function isSecretField(path: string[], value: string | number): boolean {
  const [name = "", parent] = path.filter((key) => !/^\d+$/.test(key)).toReversed();
  if (parent === undefined || ["connections", "skillOverrides"].includes(path[0] ?? "")) return false;
  if (SECRET_NAME.test(name)) return typeof value === "string" || !/tokens$/i.test(name);
  return (parent === "headers" || (parent === "env" && path.length > 2)) && !PLAIN_VALUE.test(String(value));
}

function holdsSecret(text: string, [top]: string[]): boolean {
  // `haru connect` keeps its secrets apart, and the ids of calendars and feeds look random.
  if (top === "connections") return /:\/\/[^\s:/@]*:[^\s/]+@/.test(text);
  if (/^~?\/\S*$/.test(text)) return false;
  const written = text.replace(REFERENCE, MASK).normalize();
  return masked(written) !== written;
}

function masked(text: string): string {
  return maskSecrets(text).replace(LOGIN_IN_ADDRESS, MASK);
}
