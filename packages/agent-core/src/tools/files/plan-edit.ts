import { counted } from "../../model/text.ts";
import { type Change, firstContent, requireWithinLimit, type Target, withoutBom } from "./change.ts";
import { splicesBetween } from "./differences.ts";
import type { ReadLedger } from "./read-ledger.ts";
import { spliceFile } from "./text-file.ts";
import { shortened } from "./wording.ts";

export interface Replacement {
  old_string: string;
  new_string: string;
  replace_all?: boolean | undefined;
}

export async function planEdit(target: Target, ledger: ReadLedger, replacement: Replacement): Promise<Change> {
  const { path, shownPath, before } = target;
  const { old_string, new_string, replace_all } = replacement;
  requireWithinLimit(Buffer.byteLength(new_string), "new_string");
  if (old_string === "" && !before?.text) return firstContent(target, new_string);
  if (!before) throw new Error(`${shownPath} does not exist. Find it with Glob, or create it with Write.`);

  const tidy = (text: string): string => (before.codec.bomLength ? withoutBom(text) : text).replaceAll("\r\n", "\n");
  const [wanted, substitute] = [tidy(old_string), tidy(new_string)];
  if (wanted === "") throw new Error("old_string is empty. Quote the text to replace.");
  if (!wanted.isWellFormed()) throw new Error("old_string holds half of a character. Quote whole characters.");
  if (wanted === substitute) throw new Error("old_string and new_string are the same, line endings aside.");

  // A single edit is ambiguous even when its matches overlap.
  const matches = offsetsOf(before.text, wanted, replace_all ? wanted.length : 1);
  if (matches.length === 0) throw new Error(`old_string is not in ${shownPath}. ${nearestLines(before.text, wanted)}`);
  if (matches.length > 1 && !replace_all) {
    throw new Error(`old_string occurs ${matches.length} times in ${shownPath}. Quote more of it, or set replace_all.`);
  }
  const growth = matches.length * (Buffer.byteLength(substitute) - Buffer.byteLength(wanted));
  requireWithinLimit(before.bytes.length + growth, "The result");

  const splices = splicesBetween(wanted, substitute);
  const after = spliceFile(
    before,
    matches.flatMap((at) => splices.map(({ start, end, text }) => ({ start: at + start, end: at + end, text }))),
  );
  const report = `Edited ${shownPath}: ${counted(matches.length, "replacement")}.`;
  return { ...target, after, isFullyKnown: ledger.unseenLines(path) === 0, report };
}

function offsetsOf(text: string, wanted: string, step: number): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + step)) offsets.push(at);
  return offsets;
}

/** Shows the place that agrees with most lines of `wanted`, spacing aside. It is never edited on a guess. */
function nearestLines(text: string, wanted: string): string {
  const squeeze = (line: string): string => line.replace(/\s+/g, "").normalize("NFC");
  const lines = text.split("\n");
  const squeezed = lines.map(squeeze);
  const quoted = wanted.trim().split("\n").slice(0, 20).map(squeeze);
  let best = { start: 0, score: 0 };
  for (let start = 0; start < lines.length; start++) {
    const score = quoted.filter((line, index) => line && squeezed[start + index]?.includes(line)).length;
    if (score > best.score) best = { start, score };
  }
  if (best.score === 0) return "Read the file, and quote it exactly, without line numbers.";
  const shown = lines.slice(best.start, best.start + quoted.length).map((line, index) => {
    return `${best.start + index + 1}: ${shortened(line, 300).replaceAll("\t", "→").replaceAll(" ", "·")}`;
  });
  return `The nearest lines, with → for a tab and · for a space:\n${shown.join("\n")}`;
}
