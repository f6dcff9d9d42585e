import * as z from "zod";
import type { Tool, Workspace } from "../tool.ts";
import { displayPath, resolvePath } from "./paths.ts";
import type { ReadLedger } from "./read-ledger.ts";

export interface ReadInput {
  file_path: string;
  offset?: number | undefined;
  limit?: number | undefined;
}

export function createReadTool(workspace: Workspace, ledger: ReadLedger): Tool<ReadInput> {
  const wholeNumber = z.int().min(0).optional();
  return {
    name: "Read",
    description: "Read a text file (numbered lines, in pages), an image or a notebook. Paths may be project-relative.",
    input: z.object({
      file_path: z.string().min(1),
      offset: wholeNumber.describe("First line, from 1"),
      limit: wholeNumber.describe("Lines; default 2000"),
    }),
    tier: "read",
    subject: (input) => displayPath(workspace, input.file_path),
    paths: async (input) => [await resolvePath(workspace, input.file_path)],
    async run({ file_path, offset, limit }, { signal }) {
      const { readAnyFile } = await import("./read-file.ts");
      const path = await resolvePath(workspace, file_path);
      const range = { offset: offset || 1, limit: limit || 2000 };
      return readAnyFile({ path, shownPath: displayPath(workspace, path), range, signal }, ledger);
    },
  };
}
