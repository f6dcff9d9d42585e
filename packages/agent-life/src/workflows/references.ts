import { isJsonObject, type Json } from "@haru/agent-sdk";

/** Gives the value at a path such as `["steps", "weather", "data", "days", "0"]`. */
export type Lookup = (path: string[], isWhole: boolean) => Json;

const MARK = /\$\$\{|\$\{([^}]*)\}?/g;
const PATH = /^steps$|^[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+|\[\d+\])+$/u;
const DOUBLED = /\{\{\s*(?:args|steps)\./;
const NOT_DOUBLED = `write a reference as \${steps.ID.summary}, with single braces`;

/** Replaces each reference once, so that what it brings in is never read for references itself. */
export function fill(template: Json, lookup: Lookup): Json {
  if (Array.isArray(template)) return template.map((item) => fill(item, lookup));
  if (isJsonObject(template)) {
    // Unquoted, doubled braces are a map, and the inner pair is its key.
    if (Object.keys(template).some((key) => DOUBLED.test(`{${key}`))) throw new Error(NOT_DOUBLED);
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fill(item, lookup)]));
  }
  if (typeof template !== "string") return template;
  if (DOUBLED.test(template)) throw new Error(NOT_DOUBLED);
  if (/^\$\{[^}]*\}$/.test(template)) return lookup(pathOf(template), true);
  return template.replace(MARK, (mark) => {
    if (mark.startsWith("$$")) return "${";
    const value = lookup(pathOf(mark), false);
    return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
  });
}

export function referencesIn(template: Json): string[][] {
  const paths: string[][] = [];
  fill(template, (path) => paths.push(path));
  return paths;
}

export function valueAt(value: Json | undefined, [key, ...rest]: string[]): Json | undefined {
  if (key === undefined) return value;
  if (Array.isArray(value)) return /^\d+$/.test(key) ? valueAt(value[Number(key)], rest) : undefined;
  return isJsonObject(value) && Object.hasOwn(value, key) ? valueAt(value[key], rest) : undefined;
}

function pathOf(mark: string): string[] {
  const inside = mark.slice(2, -1).trim().normalize();
  if (mark.endsWith("}") && PATH.test(inside)) return inside.replaceAll("]", "").split(/[.[]/);
  throw new Error(`${mark} is not a reference such as \${args.NAME} or \${steps.ID.summary}; $\${ gives a plain \${`);
}
