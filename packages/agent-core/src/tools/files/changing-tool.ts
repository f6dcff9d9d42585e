import type { Tool, Workspace } from "../tool.ts";
import type { Change, Target } from "./change.ts";
import { displayPath, resolvePath } from "./paths.ts";
import type { ReadLedger } from "./read-ledger.ts";

interface Definition<Input> extends Pick<Tool<Input>, "name" | "description" | "input"> {
  plan(target: Target, input: Input): Promise<Change>;
}

/** A tool whose preview and run come from the same plan, so that what is approved is what is written. */
export function changingTool<Input extends { file_path: string }>(
  workspace: Workspace,
  ledger: ReadLedger,
  { plan, ...spec }: Definition<Input>,
): Tool<Input> {
  return {
    ...spec,
    tier: "write",
    subject: (input) => displayPath(workspace, input.file_path),
    paths: async (input) => [await resolvePath(workspace, input.file_path)],
    async preview(input) {
      const { openTarget, diffOf } = await import("./change.ts");
      return diffOf(await plan(await openTarget(workspace, ledger, input.file_path), input));
    },
    async run(input, { signal }) {
      const { openTarget, applyChange } = await import("./change.ts");
      const change = await plan(await openTarget(workspace, ledger, input.file_path), input);
      return applyChange(workspace, ledger, change, signal);
    },
  };
}
