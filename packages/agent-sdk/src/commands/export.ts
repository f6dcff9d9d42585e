import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { absolutePath, messageOf } from "@haru/agent-core";
import { printable } from "../printable.ts";
import type { CommandContext, CommandResult } from "./command.ts";
import { localTime, markdownOf } from "./session-markdown.ts";
import { nameOf } from "./sessions.ts";
import { shortPath } from "./wording.ts";

const NOT_EXPORTED: CommandResult = { text: "Nothing was exported." };

export async function exportSession(args: string, context: CommandContext): Promise<CommandResult> {
  const { agent, host, ask, choose, signal } = context;
  const { sessionId: id, entries } = agent.timeline;
  if (!entries.some(({ type }) => type === "prompt")) return { text: "There is nothing to export yet." };
  const modified = new Date();
  const initial = `haru-${localTime(modified).slice(0, 10)}-${id.slice(0, 8)}.md`;
  const written =
    args || (ask ? (await ask({ title: "Export to which file?", options: [], initial }, signal))?.[0] : initial);
  if (!written) return NOT_EXPORTED;

  const file = written.replace(/^(["'])(.+)\1$/, "$2");
  const path = absolutePath(agent.workspace, file);
  const shown = shortPath(path, host);
  const text = printable(
    markdownOf({ id, name: nameOf(agent), cwd: agent.cwd, modified }, entries, { isShort: false }),
  );
  if (!(await write(path, text, "wx"))) {
    if (!choose) throw new Error(`${shown} exists. Choose another name.`);
    const options = [{ label: "No, keep it" }, { label: "Yes, replace it" }];
    if ((await choose({ title: `${shown} exists. Replace it?`, options }, signal)) !== 1) return NOT_EXPORTED;
    await write(path, text, "w");
  }
  return { text: `Exported to ${shown}.` };
}

/** False if the file is in the way. */
async function write(path: string, text: string, flag: "w" | "wx"): Promise<boolean> {
  try {
    await writeFile(path, text, { flag, mode: 0o600 });
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EEXIST") return false;
    if (code === "ENOENT") throw new Error(`Cannot export: there is no folder ${dirname(path)}.`);
    throw new Error(`Cannot export: ${messageOf(error)}`);
  }
}
