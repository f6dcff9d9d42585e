import type { DiffHunk } from "../../model/tool-result.ts";
import { decodeText } from "./text-codec.ts";

/** The lines that differ between two versions of a file. Undefined if either is not text. */
export async function hunksOfBytes(before: Uint8Array, after: Uint8Array): Promise<DiffHunk[] | undefined> {
  const { hunksBetween } = await import("./differences.ts");
  const [from, to] = [await decodeText(before), await decodeText(after)];
  if (from.includes("\0") || to.includes("\0")) return undefined;
  return hunksBetween(from, to).map((hunk) => ({ ...hunk, lines: hunk.lines.map((line) => line.replace(/\r$/, "")) }));
}

export async function ripgrepPath(): Promise<string> {
  return (await import("@vscode/ripgrep")).rgPath;
}
