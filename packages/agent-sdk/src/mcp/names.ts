import { createHash } from "node:crypto";

const MAX_LENGTH = 64;
const HASH_LENGTH = 8;

function legal(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, HASH_LENGTH);
}

/**
 * Gives each name its legal form. Where several would share one, in any case since rules ignore it, each that had to
 * be changed gets a hash of what it was, as do all that were legal but the first. Order plays no part.
 */
export function legalNames(names: string[]): Map<string, string> {
  const groups = Map.groupBy([...new Set(names)].sort(), (name) => legal(name).toLowerCase());
  const result = new Map<string, string>();
  for (const group of groups.values()) {
    const keeper = group.length === 1 ? group[0] : group.find((name) => legal(name) === name);
    for (const name of group) result.set(name, name === keeper ? legal(name) : `${legal(name)}_${hashOf(name)}`);
  }
  return result;
}

/** A name that every provider takes. The end is kept, since that is what tells a server's tools apart. */
export function shortName(name: string): string {
  if (name.length <= MAX_LENGTH) return name;
  const head = `${name.slice(0, 20)}_${hashOf(name)}_`;
  return head + name.slice(head.length - MAX_LENGTH);
}
