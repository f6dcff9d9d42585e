import { join } from "node:path";
import fastGlob from "fast-glob";
import type { Workspace } from "../tool.ts";
import { displayPath, exists, resolvePath, statIfPresent } from "./paths.ts";

const MAX_CHOICES = 1000;

/** Patterns that match only below `base`. */
export interface Search {
  base: string;
  patterns: string[];
  /** The pattern named no folder, so it may be meant for any depth. */
  isBareName?: boolean;
}

/** Moves the fixed folders at the front of a pattern into its base, so that permissions see where it really looks. */
export async function planSearches(workspace: Workspace, pattern: string, path = "."): Promise<Search[]> {
  const start = await resolvePath(workspace, path);
  if (!(await statIfPresent(start))?.isDirectory())
    throw new Error(`${displayPath(workspace, start)} is not a folder.`);
  if (/^!(?!\()/.test(pattern)) throw new Error("A pattern cannot begin with !. Say what to find.");
  const searches = new Map<string, string[]>();
  for (const alternative of expandBraces(pattern)) {
    const { base, patterns } = await planSearch(workspace, start, alternative);
    searches.set(base, [...(searches.get(base) ?? []), ...patterns]);
  }
  return [...searches].map(([base, patterns]) => ({ base, patterns, isBareName: !pattern.includes("/") }));
}

export function expandBraces(pattern: string): string[] {
  if (choiceCount(pattern) > MAX_CHOICES)
    throw new Error(`The braces give over ${MAX_CHOICES} patterns. Use a wildcard.`);
  return fastGlob.generateTasks(pattern).flatMap((task) => task.positive);
}

/** An estimate, made before expanding, since each pair of braces multiplies the work. */
function choiceCount(pattern: string): number {
  return (pattern.match(/\{[^{}]*/g) ?? []).reduce((count, group) => {
    const [, from, to] = /(-?\d+)\.\.(-?\d+)/.exec(group) ?? [];
    if (from) return count * (Math.abs(Number(to) - Number(from)) + 1);
    return count * (group.includes("..") && !group.includes(",") ? 26 : group.split(",").length);
  }, 1);
}

async function planSearch(workspace: Workspace, start: string, pattern: string): Promise<Search> {
  const anchor = /^~?\//.exec(pattern)?.[0] ?? "";
  let base = anchor ? await resolvePath(workspace, anchor) : start;
  const parts = pattern
    .slice(anchor.length)
    .replace(/(^|\/)$/, "$1*")
    .split("/")
    .filter(Boolean);
  for (const part of parts.slice(0, -1)) {
    const folder = await resolvePath(workspace, join(base, part.replace(/\\(.)/g, "$1")));
    // A folder that exists under a name such as [slug] or (auth) is meant literally.
    if (/[*?]/.test(part) || (/[[(]/.test(part) && !(await exists(folder)))) break;
    base = folder;
    parts.shift();
  }
  if (parts.some((part) => /^\.\.?$/.test(part.replaceAll("\\", "")))) {
    throw new Error("In a pattern, . and .. can only be folders that come before any wildcard.");
  }
  return { base, patterns: spellings(parts.join("/")).map(matchedFromBase) };
}

/** fast-glob takes a first folder such as `v?` for a fixed name, and would open it even if it were a link. */
function matchedFromBase(pattern: string): string {
  return pattern.replace(/^(?!\*)[^/]+(?=\/)/, "@($&)");
}

/** The pattern as it would match look-alike names, and names with parentheses. */
function spellings(pattern: string): string[] {
  const forms = [pattern, pattern.normalize("NFC"), pattern.normalize("NFD"), pattern.replace(/(?<!\\)[()]/g, "\\$&")];
  const spaced = forms.map((form) => form.replace(/[ \u00a0\u202f]/g, "[ \u00a0\u202f]"));
  return [...new Set([...forms, ...spaced])];
}
