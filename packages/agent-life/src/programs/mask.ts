import { escapeRegExp, isJsonObject, type Json } from "@haru/agent-sdk";
import type { Manifest } from "./types.ts";

/** A shorter value is no secret, and would be found all over. */
const SHORTEST_SECRET = 4;

/** Gives a copy in which each secret reads `[NAME]`. */
export type Mask = <T extends Json>(value: T) => T;

export function createMask({ requiredEnv }: Manifest, values: Map<string, string>): Mask {
  const names = new Map<string, string>();
  for (const { name, isPlain } of requiredEnv) {
    const value = isPlain ? "" : (values.get(name)?.trim().toWellFormed() ?? "");
    if (value.length < SHORTEST_SECRET) continue;
    for (const spelling of spellingsOf(value)) names.set(spelling, name);
  }
  if (names.size === 0) return (value) => value;

  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const secret = new RegExp(longestFirst.map(escapeRegExp).join("|"), "g");
  const inText = (text: string): string => text.replace(secret, (found) => `[${names.get(found)}]`);
  const mask = (value: Json): Json => {
    if (typeof value === "string") return inText(value);
    if (typeof value === "number") return names.has(String(value)) ? inText(String(value)) : value;
    if (Array.isArray(value)) return value.map(mask);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [inText(key), mask(item)]));
  };
  return mask as Mask;
}

/** As it would stand in a URL, in JSON or in a header. What is printed is read a line at a time. */
function spellingsOf(value: string): string[] {
  const inQuery = new URLSearchParams({ value }).toString().slice("value=".length);
  const lines = value.split(/\s*\n\s*/).filter((line) => line.length >= 2 * SHORTEST_SECRET);
  const base64 = Buffer.from(value).toString("base64");
  return [value, encodeURIComponent(value), inQuery, JSON.stringify(value).slice(1, -1), base64, ...lines];
}
