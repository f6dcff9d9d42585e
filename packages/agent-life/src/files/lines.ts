import { readFile } from "node:fs/promises";
import { decodeText, messageOf, type Splice, spliceBytes } from "@haru/agent-sdk";
import { writePrivate } from "./disk.ts";

/** Replaces the lines from `start` up to `end`, which are counted from 0. */
export interface LineEdit {
  start: number;
  end: number;
  lines: string[];
}

/** A missing file has no lines. */
export async function readLines(path: string): Promise<string[]> {
  const text = await decodeText(await readBytes(path));
  return linesOf(text.replaceAll(text.includes("\n") ? "\r\n" : "\r", "\n"));
}

/** Applies edits, which are in order, in one atomic step. Other bytes, the file's mode and a link to it all stay. */
export async function editLines(path: string, plan: (lines: string[]) => LineEdit[]): Promise<void> {
  const splices = (text: string): Splice[] => splicesOf(text, plan(linesOf(text)));
  const before = await readBytes(path);
  const after = await spliceBytes(before, splices).catch(async (error: unknown) => {
    // An old encoding cannot hold every character, and the words matter more than the encoding.
    const text = await decodeText(before);
    if (text.includes("\ufffd")) throw error;
    return spliceBytes(Buffer.from(text), splices);
  });
  if (before.equals(after)) return;
  // An editor takes no lock, so it may have saved meanwhile.
  if (!before.equals(await readBytes(path))) return editLines(path, plan);
  await writePrivate(path, after, before.length === 0);
}

/** The edit that adds list items at the end. An empty file gets its heading first. */
export function appending(lines: string[], added: string[], heading: string): LineEdit {
  const isAfterItem = /^(\s*$|\s*[-*+]\s|\s\s)/.test(lines.at(-1) ?? "");
  const lead = lines.length === 0 ? [`# ${heading}`, ""] : isAfterItem ? [] : [""];
  return { start: lines.length, end: lines.length, lines: [...lead, ...added] };
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return Buffer.alloc(0);
    throw new Error(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

function linesOf(text: string): string[] {
  return text ? text.replace(/\n$/, "").split("\n") : [];
}

function splicesOf(text: string, edits: LineEdit[]): Splice[] {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offset = (line: number): number => starts[line] ?? text.length;
  return edits.map(({ start, end, lines }) => {
    const endsLastLine = lines.length > 0 && start >= starts.length ? "\n" : "";
    return { start: offset(start), end: offset(end), text: endsLastLine + lines.map((line) => `${line}\n`).join("") };
  });
}
