import { counted } from "../../model/text.ts";
import { type Change, firstContent, requireWithinLimit, type Target, withoutBom } from "./change.ts";
import { splicesBetween } from "./differences.ts";
import type { ReadLedger } from "./read-ledger.ts";
import { spliceFile } from "./text-file.ts";

export async function planWrite(target: Target, ledger: ReadLedger, content: string): Promise<Change> {
  const { path, shownPath, before } = target;
  requireWithinLimit(Buffer.byteLength(content), "The content");
  if (!before?.text) return firstContent(target, content);

  const unseen = ledger.unseenLines(path);
  if (unseen === "all") throw new Error(`${shownPath} exists. Read all of it before replacing it, or use Edit.`);
  if (unseen > 0) {
    const lines = counted(unseen, "line");
    throw new Error(`This would discard ${lines} of ${shownPath} that you have not seen. Read the rest, or use Edit.`);
  }
  const after = spliceFile(before, splicesBetween(before.text, withoutBom(content).replaceAll("\r\n", "\n")));
  const report =
    after.raw === before.raw
      ? `${shownPath} is unchanged: it has this text already, and Write keeps line endings.`
      : `Updated ${shownPath}.`;
  return { ...target, after, isFullyKnown: true, report };
}
