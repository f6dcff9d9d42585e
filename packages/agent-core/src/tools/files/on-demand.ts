import type { DiffHunk } from "../../model/tool-result.ts";
import { decodeText, detectCodec } from "./text-codec.ts";
import type { Splice } from "./text-file.ts";

export type { Splice };

/** The lines that differ between two versions of a file. Undefined if either is not text. */
export async function hunksOfBytes(before: Uint8Array, after: Uint8Array): Promise<DiffHunk[] | undefined> {
  const { hunksBetween } = await import("./differences.ts");
  const [from, to] = [await decodeText(before), await decodeText(after)];
  if (from.includes("\0") || to.includes("\0")) return undefined;
  return hunksBetween(from, to).map((hunk) => ({ ...hunk, lines: hunk.lines.map((line) => line.replace(/\r$/, "")) }));
}

/** Changes a text file's bytes, and keeps its encoding and line endings. `plan` sees every line end in LF. */
export async function spliceBytes(bytes: Uint8Array, plan: (text: string) => Splice[]): Promise<Uint8Array> {
  const { spliceFile, textFileOf } = await import("./text-file.ts");
  const file = textFileOf(bytes, await detectCodec(bytes));
  return spliceFile(file, plan(file.text)).bytes;
}

export async function ripgrepPath(): Promise<string> {
  return (await import("@vscode/ripgrep")).rgPath;
}
