import { latinOf } from "../input/keyboard-layout.ts";

/** How a query is found in a name, best first. */
export const FIT = { exact: 0, prefix: 1, word: 2, inside: 3, scattered: 4 } as const;

/** Names are compared in this form, in which a decomposed file name equals what a keyboard types. */
export function keyOf(text: string): string {
  return text.normalize().toLowerCase();
}

/** The query, and then what was meant if an input method was left on. */
export function readingsOf(query: string): string[] {
  return [...new Set([keyOf(query), keyOf(latinOf(query))])];
}

/** Both arguments are keys. Undefined when they do not match. */
export function fitOf(query: string, key: string): number | undefined {
  const at = key.indexOf(query);
  if (at === 0) return key.length === query.length ? FIT.exact : FIT.prefix;
  if (at > 0) return "/:-_. ".includes(key.charAt(at - 1)) ? FIT.word : FIT.inside;
  let next = 0;
  for (let index = 0; index < query.length; index++) {
    next = key.indexOf(query.charAt(index), next) + 1;
    if (next === 0) return undefined;
  }
  return FIT.scattered;
}

/** The indexes of the characters of a composed label that the query matches, preferring its last part. */
export function marksOf(query: string, label: string): Set<number> {
  const key = label.toLowerCase();
  const reading = readingsOf(query).find((reading) => fitOf(reading, key) !== undefined) ?? "";
  const name = key.lastIndexOf("/", key.length - 2) + 1;
  const from = fitOf(reading, key.slice(name)) === undefined ? 0 : name;
  let next = Math.max(from, key.indexOf(reading, from));
  const marks = new Set<number>();
  for (const unit of reading.split("")) {
    next = key.indexOf(unit, next);
    marks.add(next++);
  }
  return marks;
}
