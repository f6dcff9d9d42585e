import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

/** The existing path that `@mention` names, seen from the first of `folders` that has it. */
export function resolveMention(mention: string, folders: string[], userHome: string): string | undefined {
  const readings = new Set([mention, ...withoutSuffix(mention)]);
  return [...readings]
    .flatMap((name) => (name.startsWith("~/") ? join(userHome, name.slice(2)) : folders.map((at) => resolve(at, name))))
    .find((path) => existsSync(path));
}

/** Tells a broken import, which deserves a warning, from `@alice` and `@types/node`. */
export function looksLikeImport(mention: string): boolean {
  return /^(\.{1,2}|~)\/|\.md\b/i.test(mention);
}

/** In a sentence, a path may run into an anchor, punctuation or a particle, as in `@docs/api.md를`. */
function withoutSuffix(mention: string): string[] {
  const path = mention.replace(/#.*/, "");
  return [/^.*[\p{L}\p{N}]/u, /^.*\.[a-z0-9]+/i].flatMap((pattern) => pattern.exec(path)?.[0] ?? []);
}
