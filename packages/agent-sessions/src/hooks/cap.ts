import { randomUUID } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { headOf, messageOf } from "@haru/agent-core";
import type { Verdict } from "./verdict.ts";

const MAX_CHARACTERS = 10_000;
const PREVIEW_CHARACTERS = 2000;

/** Moves each text that is too long to a file, and leaves its start. */
export async function capVerdict(verdict: Verdict, outputDir: string): Promise<Verdict> {
  const cap = (text: string): Promise<string> => capped(text, outputDir);
  const { halt, block, message, permission, context } = verdict;
  return {
    ...verdict,
    halt: halt && (await cap(halt)),
    block: block && (await cap(block)),
    message: message && (await cap(message)),
    permission: permission && { ...permission, reason: await cap(permission.reason) },
    context: await Promise.all(context.map(cap)),
  };
}

async function capped(text: string, outputDir: string): Promise<string> {
  if (text.length <= MAX_CHARACTERS) return text;
  const path = join(outputDir, `hook-${randomUUID().slice(0, 13)}.txt`);
  const saved = await mkdir(outputDir, { recursive: true, mode: 0o700 })
    .then(() => writeFile(path, text, { mode: 0o600 }))
    .then(
      () => `For the whole text, Read ${path}`,
      (error) => `They could not be saved: ${messageOf(error)}`,
    );
  const head = headOf(text, PREVIEW_CHARACTERS);
  return `${head}\n\n[${text.length - head.length} characters left out. ${saved} ]`;
}
