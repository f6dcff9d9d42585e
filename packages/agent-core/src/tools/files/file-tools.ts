import type { Tool, Workspace } from "../tool.ts";
import { createEditTool } from "./edit.ts";
import { createGlobTool } from "./glob.ts";
import { createGrepTool } from "./grep.ts";
import { createReadTool } from "./read.ts";
import { ReadLedger } from "./read-ledger.ts";
import { namingRoot, refusingAmbiguity } from "./relative-paths.ts";
import { createWriteTool } from "./write.ts";

/** Read, Write, Edit, Glob and Grep. They remember what was read, so each agent needs a set of its own. */
export function createFileTools(workspace: Workspace): Tool[] {
  const ledger = new ReadLedger();
  return [
    refusingAmbiguity(workspace, createReadTool(workspace, ledger)),
    refusingAmbiguity(workspace, createWriteTool(workspace, ledger), { mustExist: false }),
    refusingAmbiguity(workspace, createEditTool(workspace, ledger)),
    refusingAmbiguity(workspace, namingRoot(workspace, createGlobTool(workspace))),
    refusingAmbiguity(workspace, namingRoot(workspace, createGrepTool(workspace))),
  ];
}
