import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { withLookAlikes } from "@haru/agent-core";

/** The existing path that `@mention` names, seen from the first of `folders` that has it. Throws if it could be two. */
export async function resolveMention(
  mention: string,
  folders: string[],
  userHome: string,
): Promise<string | undefined> {
  const paths = [mention, ...withoutSuffix(mention)].flatMap((name) =>
    name.startsWith("~/") ? join(userHome, name.slice(2)) : folders.map((at) => resolve(at, name)),
  );
  for (const written of new Set(paths)) {
    const path = await withLookAlikes(written);
    if (existsSync(path)) return path;
  }
  return undefined;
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
