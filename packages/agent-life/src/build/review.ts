import { hunksOfBytes, type ToolDetails } from "@haru/agent-sdk";
import type { Files } from "../manage/files.ts";

type Changes = ToolDetails & { type: "changes" };

const NOTHING = Buffer.alloc(0);

/** Every difference between two versions. One that no line can show is named. */
export async function changesBetween(before: Files, after: Files, facts: string[]): Promise<Changes> {
  const changes: Changes = { type: "changes", files: [], facts: [] };
  for (const path of new Set([...after.keys(), ...before.keys()])) {
    const [from, to] = [before.get(path)?.bytes, after.get(path)?.bytes];
    if (from && to?.equals(from)) continue;
    const hunks = await hunksOfBytes(from ?? NOTHING, to ?? NOTHING);
    if (hunks?.length) changes.files.push({ path, hunks });
    if (!to) changes.facts.push(`Removes the file ${path}`);
    else if (!hunks?.length) changes.facts.push(`Writes ${to.length} bytes that cannot be shown to ${path}`);
  }
  return { ...changes, facts: [...changes.facts, ...facts] };
}
