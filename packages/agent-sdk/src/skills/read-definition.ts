import { closeSync, openSync, readFileSync, readSync, type Stats, statSync } from "node:fs";
import { decodeText } from "@haru/agent-core";
import { type FrontMatter, parseFrontMatter } from "@haru/agent-sessions";

const MAX_BYTES = 1024 * 1024;
const HEAD_BYTES = 2000;
const NEWLINE = 0x0a;
const UNREAD_FIELDS = /^\s*---.*\n\s*[\w-]+:/;

/** Reads a skill's, a command's or an agent's file. Throws the reason why it cannot be used. */
export async function readDefinition(path: string, stats: Stats = statSync(path)): Promise<FrontMatter> {
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > MAX_BYTES) throw new Error("it is larger than 1 MB");
  return parse(readFileSync(path));
}

/** The same, with only the `wanted` fields, and the body only if no field describes it. This runs for each skill at each start. */
export async function readFields(path: string, stats: Stats, wanted: RegExp): Promise<FrontMatter> {
  if (!stats.isFile() || stats.size > MAX_BYTES) return readDefinition(path, stats);
  const start = await parse(frontOf(path), wanted).catch(() => undefined);
  return start?.data.description ? start : parse(readFileSync(path), wanted);
}

/** Up to the end of the second line of dashes. Nothing, if that is not near the start. */
function frontOf(path: string): Uint8Array {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const file = openSync(path, "r");
  try {
    const read = head.subarray(0, readSync(file, head));
    const dashes = read.indexOf("\n---");
    return read.subarray(0, dashes < 0 ? 0 : read.indexOf(NEWLINE, dashes + 1) + 1);
  } finally {
    closeSync(file);
  }
}

async function parse(bytes: Uint8Array, wanted?: RegExp): Promise<FrontMatter> {
  const text = await decodeText(bytes);
  if (text.trim() === "") throw new Error("it is empty");
  if (text.includes("\0")) throw new Error("it is not text");
  const file = await parseFrontMatter(text.replace(/\r\n?/g, "\n"), wanted);
  // Taken as prose, it would lose whatever its fields forbid.
  if (Object.keys(file.data).length === 0 && UNREAD_FIELDS.test(file.body)) {
    throw new Error("its front matter must stand between two lines of `---`");
  }
  return file;
}
