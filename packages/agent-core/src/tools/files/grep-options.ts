import { join, relative } from "node:path";
import { isInside } from "../inside.ts";
import { caseSensitiveRules, IgnoreRules, ignoreScope } from "./gitignore.ts";
import { expandBraces } from "./glob-plan.ts";
import { exists } from "./paths.ts";

export interface GrepInput {
  pattern: string;
  path?: string;
  glob?: string;
  type?: string;
  output_mode?: "files_with_matches" | "content" | "count";
  "-i"?: boolean;
  "-n"?: boolean;
  "-o"?: boolean;
  "-A"?: number;
  "-B"?: number;
  "-C"?: number;
  context?: number;
  head_limit?: number;
  offset?: number;
  multiline?: boolean;
}

/** Where ripgrep runs and which files it visits, so that it skips what Glob skips. */
export async function walkOptions(root: string, folder: string): Promise<{ cwd: string; walk: string[] }> {
  const { top, isRepository } = await ignoreScope(root, folder);
  const walk = ["--hidden", "--glob=!.git", "--no-ignore-dot", "--no-ignore-global", "--no-ignore-messages"];
  if (!(await IgnoreRules.load(root, folder))) return { cwd: top, walk: [...walk, "--no-ignore"] };
  if (isRepository) return { cwd: top, walk };
  // With no repository to stop it, ripgrep would obey a .gitignore anywhere above, such as a home folder's `*`.
  walk.push("--no-require-git", "--no-ignore-parent");
  if (await exists(join(top, ".gitignore"))) walk.push("--ignore-file=.gitignore");
  return { cwd: top, walk };
}

/** Spares ripgrep the files that `type` rules out, or that `glob` rules out by their extension. */
export function typeOptions({ type, glob = "" }: GrepInput): string[] {
  if (type) return [`--type=${type}`];
  const endings = splitGlobs(glob).wanted?.map((wanted) => /\.(\w+|\{[\w,]+\})$/.exec(wanted)?.[0]);
  if (!endings?.every(Boolean)) return [];
  return [...endings.map((ending) => `--type-add=wanted:*${ending}`), "--type=wanted"];
}

export function matchOptions(input: GrepInput): string[] {
  const options = ["--crlf"];
  if (input["-i"]) options.push("--ignore-case");
  if (input.multiline) options.push("--multiline", "--multiline-dotall");
  // A mapped file is all resident by the end, and kills ripgrep if it is cut short meanwhile, as a rotated log is.
  else options.push("--no-mmap");
  if (input.output_mode === "count") return [...options, "--count"];
  if (input.output_mode !== "content") return [...options, "--count", "--max-count=1"];
  const context = input.context ?? input["-C"] ?? 0;
  options.push(`--before-context=${input["-B"] ?? context}`, `--after-context=${input["-A"] ?? context}`);
  if (input["-o"]) options.push("--only-matching");
  return [...options, "--line-number", "--max-columns=500", "--max-columns-preview"];
}

/**
 * Tests paths against globs such as `*.ts !*.test.ts`, which may be relative to any of `folders`.
 * ripgrep's own --glob is not used, because it overrides .gitignore.
 */
export function fileFilter(globs: string, folders: string[]): (path: string) => boolean {
  const { wanted, unwanted } = splitGlobs(globs);
  const matcher = (list: string[]): ((path: string) => boolean) => {
    const rules = caseSensitiveRules().add(list.flatMap((glob) => expandBraces(glob.replace(/^!?(\.(?=\/))?/, ""))));
    return (path) =>
      folders.some((folder) => isInside(folder, path) && rules.ignores(relative(folder, path).normalize("NFC")));
  };
  const [isWanted, isUnwanted] = [wanted && matcher(wanted), unwanted && matcher(unwanted)];
  return (path) => (isWanted?.(path) ?? true) && !isUnwanted?.(path);
}

function splitGlobs(globs: string): { wanted?: string[]; unwanted?: string[] } {
  const all = globs.normalize("NFC").match(/(?:\{[^}]*\}|[^\s,])+/g) ?? [];
  return Object.groupBy(all, (glob) => (glob.startsWith("!") ? "unwanted" : "wanted"));
}
