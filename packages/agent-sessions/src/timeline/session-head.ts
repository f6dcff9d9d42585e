import { closeSync, openSync, readSync } from "node:fs";
import { headOf, isJsonObject, parseJson } from "@haru/agent-core";

export interface SessionHead {
  cwd?: string;
  /** Absent if nobody has spoken in the session. */
  firstPrompt?: string;
  /** The first prompt's. */
  channel?: string;
}

const FIRST_READ_BYTES = 32 * 1024;
const MAX_HEAD_BYTES = 2 * 1024 * 1024;
const PROMPT_BYTES = 4096;
const MAX_PROMPT_LENGTH = 200;

// Quotes inside a JSON string are escaped, so no text in a session can pass for these.
const PROMPT_MARK = '"type":"prompt","message":';
const CHANNEL = /"channel":"([\w-]{1,40})",$/;
const CHANNEL_BYTES = 64;
const FIRST_TEXT = /"text":"((?:[^"\\\n]|\\u[0-9a-f]{4}|\\[^u])*)/;

/** Reads only as far as the start of the first prompt, which may itself be huge. */
export function readHead(path: string): SessionHead {
  const descriptor = openSync(path, "r");
  try {
    for (let size = FIRST_READ_BYTES; ; size *= 4) {
      const buffer = Buffer.allocUnsafe(size);
      const head = buffer.subarray(0, readSync(descriptor, buffer, 0, size, 0));
      const at = head.indexOf(PROMPT_MARK);
      const isWhole = head.length < size;
      if (!isWhole && size < MAX_HEAD_BYTES && (at === -1 || at + PROMPT_BYTES > size)) continue;
      const cwd = cwdOf(head);
      if (at === -1) return isWhole ? { cwd } : { cwd, firstPrompt: "" };
      const channel = CHANNEL.exec(head.toString("utf8", Math.max(0, at - CHANNEL_BYTES), at))?.[1];
      return { cwd, channel, firstPrompt: firstText(head.toString("utf8", at, at + PROMPT_BYTES)) };
    }
  } finally {
    closeSync(descriptor);
  }
}

function cwdOf(head: Buffer): string | undefined {
  const header = parseJson(head.toString("utf8", 0, head.indexOf("\n")).trim());
  return isJsonObject(header) && typeof header.cwd === "string" ? header.cwd : undefined;
}

function firstText(start: string): string {
  const text = parseJson(`"${FIRST_TEXT.exec(start.replace(/\n.*/s, ""))?.[1] ?? ""}"`);
  return typeof text === "string" ? headOf(text, MAX_PROMPT_LENGTH) : "";
}
