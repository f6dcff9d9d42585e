import { open } from "node:fs/promises";
import { type Content, parseJson, textOf } from "@haru/agent-core";
import { filesIn } from "./catalogue.ts";
import type { Entry } from "./entries.ts";
import { createEntryCheck } from "./entry-shapes.ts";

export interface PastPrompt {
  content: Content[];
  /** It was run as a `!` command, and does not merely begin with one. */
  isShell: boolean;
}

const MAX_PROMPTS = 1_000;
const MAX_SESSIONS = 200;
const MAX_BYTES_EACH = 8 * 1024 * 1024;
const MAX_BYTES = 8 * MAX_BYTES_EACH;
// Quotes inside a JSON string are escaped, so no text in a session can pass for these.
const MARKS = ['"type":"prompt"', '"type":"invocation"'];

/** What the user sent, newest first. */
export function promptsIn(entries: readonly Entry[]): PastPrompt[] {
  const prompts: PastPrompt[] = [];
  let ran: string | undefined;
  for (let index = entries.length - 1; index >= 0 && prompts.length < MAX_PROMPTS; index--) {
    const entry = entries[index];
    if (entry?.type === "invocation") ran = `!${entry.call.input.command}`;
    if (entry?.type !== "prompt") continue;
    const { message } = entry;
    if (message.source === "user") prompts.push({ content: message.content, isShell: ran === textOf(message) });
    ran = undefined;
  }
  return prompts;
}

/** The prompts at the ends of a project's latest sessions, newest first. A file that cannot be read has none. */
export async function savedPrompts(scope: { haruHome: string; cwd: string }): Promise<PastPrompt[]> {
  const prompts: PastPrompt[] = [];
  const buffer = Buffer.allocUnsafe(MAX_BYTES_EACH);
  let bytes = 0;
  for (const { path } of filesIn(scope).slice(0, MAX_SESSIONS)) {
    if (prompts.length >= MAX_PROMPTS || bytes >= MAX_BYTES) break;
    const tail = buffer.subarray(0, await readTail(path, buffer).catch(() => 0));
    bytes += tail.length;
    prompts.push(...promptsIn(markedEntries(tail)));
  }
  return prompts;
}

async function readTail(path: string, buffer: Buffer): Promise<number> {
  const file = await open(path);
  try {
    const start = Math.max(0, (await file.stat()).size - buffer.length);
    return (await file.read(buffer, 0, buffer.length, start)).bytesRead;
  } finally {
    await file.close();
  }
}

/** Replies and tool output are nearly all of a session, and are never parsed. */
function markedEntries(bytes: Buffer): Entry[] {
  const isEntry = createEntryCheck();
  const entries: Entry[] = [];
  for (let start = 0, end = bytes.indexOf("\n"); end >= 0; start = end + 1, end = bytes.indexOf("\n", start)) {
    const line = bytes.subarray(start, end);
    const record = MARKS.some((mark) => line.includes(mark)) ? parseJson(line.toString()) : undefined;
    if (isEntry(record)) entries.push(record as Entry);
  }
  return entries;
}
