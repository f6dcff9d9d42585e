import { isJsonObject, type Json } from "@haru/agent-sdk";
import { type Fields, flagOf, plainKey } from "./fields.ts";

/** Unknown keys are tolerated, but a slip in one of these would switch a safeguard off. */
const SAFEGUARDS = ["side_effect", "outside_text"];

export function refuseLostFlags(fields: Fields): void {
  for (const [key, value] of Object.entries(fields.value)) {
    const meant = safeguardLike(key);
    if (meant && plainKey(meant) !== plainKey(key)) fields.refuse(key, `is not a field. Did you mean ${meant}?`);
    if (plainKey(key) !== "examples") refuseNested(fields, key, value);
  }
}

function refuseNested(fields: Fields, path: string, value: Json): void {
  const swallowed =
    typeof value === "string" && /(?:^|\s)((?:side.?effect|outside.?text)\s*:\s*true)\s*$/im.exec(value);
  if (swallowed) fields.refuse(path, `holds ${swallowed[1]}, which belongs on a line of its own, unindented`);
  if (!isJsonObject(value) && !Array.isArray(value)) return;
  for (const [key, item] of Object.entries(value)) {
    if (flagOf(item) && safeguardLike(key)) fields.refuse(`${path}.${key}`, "belongs at the top level, unindented");
    else refuseNested(fields, `${path}.${key}`, item);
  }
}

function safeguardLike(key: string): string | undefined {
  const written = plainKey(key);
  return SAFEGUARDS.find((name) => written.includes(plainKey(name)) || isNear(written, plainKey(name), 2));
}

function isNear(one: string, other: string, edits: number): boolean {
  if (Math.abs(one.length - other.length) > edits) return false;
  if (one === other) return true;
  const [oneRest, otherRest] = [one.slice(1), other.slice(1)];
  if (one[0] === other[0]) return isNear(oneRest, otherRest, edits);
  const left = edits - 1;
  return isNear(oneRest, otherRest, left) || isNear(oneRest, other, left) || isNear(one, otherRest, left);
}
