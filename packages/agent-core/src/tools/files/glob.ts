import * as z from "zod";
import type { Tool, Workspace } from "../tool.ts";
import { displayPath } from "./paths.ts";

export interface GlobInput {
  pattern: string;
  path?: string | undefined;
}

export function createGlobTool(workspace: Workspace): Tool<GlobInput> {
  return {
    name: "Glob",
    description: "Find files by pattern, such as src/**/*.{ts,tsx}, newest first. Skips git-ignored paths.",
    input: z.object({ pattern: z.string().min(1), path: z.string().optional().describe("Folder to search") }),
    tier: "read",
    subject: ({ pattern, path }) => (path ? `${pattern} in ${displayPath(workspace, path)}` : pattern),
    async paths({ pattern, path }) {
      const { planSearches } = await import("./glob-plan.ts");
      return (await planSearches(workspace, pattern, path)).map(({ base }) => base);
    },
    async run({ pattern, path }, { signal }) {
      const [{ planSearches }, { findFiles }] = await Promise.all([import("./glob-plan.ts"), import("./glob-walk.ts")]);
      return findFiles(workspace, await planSearches(workspace, pattern, path), signal);
    },
  };
}
