import * as z from "zod";
import type { Tool, Workspace } from "../tool.ts";
import type { GrepInput } from "./grep-options.ts";
import { displayPath, resolvePath } from "./paths.ts";

export function createGrepTool(workspace: Workspace): Tool<GrepInput> {
  const flag = z.boolean().optional();
  const wholeNumber = z.int().min(0).optional();
  return {
    name: "Grep",
    description:
      "Search file contents with a ripgrep regex. Skips git-ignored paths. Lists matching files by default; " +
      "output_mode content shows lines, with -A, -B or -C around them.",
    input: z.object({
      pattern: z.string().min(1),
      path: z.string().optional(),
      glob: z.string().optional().describe("Such as *.{ts,tsx}"),
      type: z.string().optional().describe("Such as py"),
      output_mode: z.enum(["files_with_matches", "content", "count"]).optional(),
      "-i": flag,
      "-n": flag,
      "-o": flag,
      "-A": wholeNumber,
      "-B": wholeNumber,
      "-C": wholeNumber,
      context: wholeNumber,
      head_limit: wholeNumber.describe("Default 250"),
      offset: wholeNumber,
      multiline: flag,
    }),
    tier: "read",
    subject: ({ pattern, path }) => (path ? `${pattern} in ${displayPath(workspace, path)}` : pattern),
    paths: async ({ path = "." }) => [await resolvePath(workspace, path)],
    run: async (input, context) => (await import("./grep-search.ts")).grep(workspace, input, context),
  };
}
