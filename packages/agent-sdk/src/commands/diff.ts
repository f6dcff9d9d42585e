import { relative, resolve } from "node:path";
import { counted, isInside } from "@haru/agent-core";
import { sessionDiff } from "@haru/agent-sessions";
import type { CommandContext, CommandResult, OutputBlock } from "./command.ts";
import { outputOf } from "./output.ts";

const [MAX_FILES, MAX_LINES] = [200, 2_000];

export async function diff(args: string, { agent, host }: CommandContext): Promise<CommandResult> {
  const { cwd, path, timeline, workspace } = agent;
  const haruHome = path === undefined ? workspace.outputDir : host.setup.homes.haruHome;
  const within = resolve(cwd, args.replace(/^@/, ""));
  const changed = await sessionDiff({ entries: timeline.all, cwd, haruHome });
  const files = args ? changed.filter((file) => isInside(within, resolve(cwd, file.path))) : changed;
  if (files.length === 0) {
    return {
      text: args
        ? `This session has changed nothing in ${relative(cwd, within) || "."}.`
        : "This session has changed no file.",
    };
  }

  const rows: string[][] = [];
  const diffs: OutputBlock[] = [];
  let room = files.length === 1 ? Number.POSITIVE_INFINITY : MAX_LINES;
  let leftOut = Math.max(0, files.length - MAX_FILES);
  for (const file of files.slice(0, MAX_FILES)) {
    const { hunks, note = "" } = await file.read();
    const lines = hunks.flatMap((hunk) => hunk.lines);
    const count = (mark: string): string => mark + lines.filter((line) => line.startsWith(mark)).length;
    rows.push([
      file.change,
      lines.length > 0 ? `${count("+")} ${count("-")}` : "",
      note ? `${file.path} (${note})` : file.path,
    ]);
    if (lines.length > room) leftOut++;
    else if (lines.length > 0) {
      diffs.push({ type: "diff", path: file.path, hunks });
      room -= lines.length;
    }
  }
  const rest = `Not shown: ${counted(leftOut, "file")}. /diff with a path shows a file whole.`;
  return outputOf([
    ...diffs,
    { type: "heading", text: `This session changed ${counted(files.length, "file")}` },
    { type: "table", rows, quoted: files.map((file) => file.path) },
    ...(leftOut > 0 ? [{ type: "text", text: rest } as const] : []),
  ]);
}
