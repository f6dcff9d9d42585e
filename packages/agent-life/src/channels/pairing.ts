import { randomInt } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type JsonFile, readJsonFile, updateJsonFile } from "@haru/agent-sdk";
import * as z from "zod";
import type { BotName } from "./bot.ts";

/** How a running `haru serve`, which takes all of a bot's messages, hands a code's sender to `haru connect`. */
interface Pairing {
  version: 1;
  code?: string;
  sender?: string;
}

const LOOK_AGAIN_MS = 200;

function pairingFile(haruHome: string, name: BotName): JsonFile<Pairing> {
  return {
    path: join(haruHome, "channels", `${name}-pairing.json`),
    empty: { version: 1 },
    schema: async () => z.object({ version: z.literal(1), code: z.string().optional(), sender: z.string().optional() }),
    mode: 0o600,
    lock: join(haruHome, "channels", `${name}.lock`),
  };
}

export function newPairingCode(): string {
  return `pair-${String(randomInt(100_000_000)).padStart(8, "0")}`;
}

/** A pairing code is meant for `haru connect`, and is never part of a conversation. */
export function pairingCodeIn(text: string): string | undefined {
  return /^(?:\/start )?(pair-\d{8})$/i.exec(text.trim())?.[1]?.toLowerCase();
}

/** `wait` gives the first sender of the code. The code is good until this is disposed of. */
export async function expectCode(
  haruHome: string,
  name: BotName,
  code: string,
): Promise<AsyncDisposable & { wait(signal: AbortSignal): Promise<string> }> {
  const file = pairingFile(haruHome, name);
  await updateJsonFile(file, (): Pairing => ({ version: 1, code }));
  return {
    async wait(signal) {
      for (;;) {
        await sleep(LOOK_AGAIN_MS, undefined, { signal });
        const pairing = await readJsonFile(file);
        if (pairing.code === code && pairing.sender) return pairing.sender;
      }
    },
    [Symbol.asyncDispose]: () => rm(file.path, { force: true }),
  };
}

/** A wrong code leaves no trace. */
export async function offerCode(haruHome: string, name: BotName, code: string, sender: string): Promise<void> {
  const file = pairingFile(haruHome, name);
  if ((await readJsonFile(file)).code !== code) return;
  await updateJsonFile(file, (pairing) => (pairing.code === code ? { sender, ...pairing } : pairing));
}
