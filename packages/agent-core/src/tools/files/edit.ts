import * as z from "zod";
import type { Tool, Workspace } from "../tool.ts";
import { changingTool } from "./changing-tool.ts";
import type { ReadLedger } from "./read-ledger.ts";

export function createEditTool(workspace: Workspace, ledger: ReadLedger): Tool {
  return changingTool(workspace, ledger, {
    name: "Edit",
    description:
      "Replace exact text in a file. old_string must be unique unless replace_all; leave out Read's line numbers. " +
      "Encoding and line endings are kept.",
    input: z.object({
      file_path: z.string().min(1),
      old_string: z.string(),
      new_string: z.string(),
      replace_all: z.boolean().optional(),
    }),
    plan: async (target, input) => (await import("./plan-edit.ts")).planEdit(target, ledger, input),
  });
}
