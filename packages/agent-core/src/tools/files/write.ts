import * as z from "zod";
import type { Tool, Workspace } from "../tool.ts";
import { changingTool } from "./changing-tool.ts";
import type { ReadLedger } from "./read-ledger.ts";

export function createWriteTool(workspace: Workspace, ledger: ReadLedger): Tool {
  return changingTool(workspace, ledger, {
    name: "Write",
    description: "Create a text file and its folders, or replace a file you have fully read. Prefer Edit for changes.",
    input: z.object({ file_path: z.string().min(1), content: z.string() }),
    plan: async (target, { content }) => (await import("./plan-write.ts")).planWrite(target, ledger, content),
  });
}
