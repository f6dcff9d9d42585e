import { isAbsolute, resolve } from "node:path";
import { textBlock } from "../../model/messages.ts";
import type { Tool, Workspace } from "../tool.ts";
import { exists, resolvePath } from "./paths.ts";

/** Where the shell is, if that is not the root. */
function shellAway(workspace: Workspace): string | undefined {
  const directory = workspace.shellDirectory?.();
  return directory && resolve(directory) !== resolve(workspace.root) ? directory : undefined;
}

/** After a `cd`, a relative name has two readings. It passes only if it must exist, and does so under the root alone. */
async function requireUnambiguous(workspace: Workspace, name: string, mustExist: boolean): Promise<void> {
  const directory = shellAway(workspace);
  if (!directory || isAbsolute(name) || /^~(\/|$)/.test(name)) return;
  const fromRoot = await resolvePath(workspace, name);
  const fromShell = await resolvePath(workspace, resolve(directory, name));
  if (fromRoot === fromShell) return;
  if (mustExist && (await exists(fromRoot)) && !(await exists(fromShell))) return;
  throw new Error(
    `The shell is in ${directory}, so ${name} could mean ${fromShell} or ${fromRoot}. Give the absolute path.`,
  );
}

/** Makes a tool refuse a `file_path` or `path` that is ambiguous, at every step of a call. */
export function refusingAmbiguity(workspace: Workspace, tool: Tool, { mustExist = true } = {}): Tool {
  const checked =
    <Rest extends unknown[], Result>(step: (input: unknown, ...rest: Rest) => Promise<Result>) =>
    async (input: unknown, ...rest: Rest): Promise<Result> => {
      const { file_path, path } = input as { file_path?: string; path?: string };
      const name = file_path ?? path;
      if (name) await requireUnambiguous(workspace, name, mustExist);
      return step(input, ...rest);
    };
  return {
    ...tool,
    ...(tool.paths && { paths: checked(tool.paths) }),
    ...(tool.preview && { preview: checked(tool.preview) }),
    run: checked(tool.run),
  };
}

/** Makes a search say where its paths start, while the shell is elsewhere. */
export function namingRoot(workspace: Workspace, tool: Tool): Tool {
  return {
    ...tool,
    async run(input, context) {
      const output = await tool.run(input, context);
      const directory = shellAway(workspace);
      if (!directory) return output;
      const note = `[Searches and these paths start at ${workspace.root}, not at the shell's ${directory}.]`;
      return { ...output, content: [...output.content, textBlock(note)] };
    },
  };
}
