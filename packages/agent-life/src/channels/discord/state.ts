import { join } from "node:path";
import { type JsonFile, readJsonFile, updateJsonFile } from "@haru/agent-sdk";
import * as z from "zod";
import { HOUR_MS } from "../../dates/calendar.ts";
import { pause } from "../outage.ts";
import type { ChatId } from "../types.ts";

interface State {
  version: 1;
  /** When each gateway session of the last hour was started. */
  identified: number[];
  /** By chat, the last message that was handled. */
  handled: Record<ChatId, string>;
}

const FREE_IDENTIFIES = 3;
const SHORTEST_GAP_MS = 5000;
/** At most 288 a day at this pace. At 1,000, Discord resets the bot's token. */
const LONGEST_GAP_MS = 5 * 60 * 1000;

function stateFile(haruHome: string): JsonFile<State> {
  return {
    path: join(haruHome, "channels", "discord.json"),
    empty: { version: 1, identified: [], handled: {} },
    schema: async () =>
      z.object({
        version: z.literal(1),
        identified: z.array(z.number()),
        handled: z.record(z.string(), z.string().regex(/^\d+$/)),
      }),
    mode: 0o600,
    lock: join(haruHome, "channels", "discord.lock"),
  };
}

export async function lastHandled(haruHome: string, chat: ChatId): Promise<string | undefined> {
  return (await readJsonFile(stateFile(haruHome))).handled[chat];
}

export function markHandled(haruHome: string, chat: ChatId, messageId: string): Promise<void> {
  return updateJsonFile(stateFile(haruHome), (state) => ({
    ...state,
    handled: { ...state.handled, [chat]: messageId },
  }));
}

/** The gap doubles with each session started in the last hour. A clock that was set back costs one gap at most. */
export function identifyDelay(identified: number[], now: number): number {
  const recent = identified.filter((time) => Math.abs(now - time) < HOUR_MS);
  if (recent.length < FREE_IDENTIFIES) return 0;
  const gap = Math.min(SHORTEST_GAP_MS * 2 ** (recent.length - FREE_IDENTIFIES), LONGEST_GAP_MS);
  return Math.max(0, Math.min(gap, Math.max(...recent) + gap - now));
}

/** Waits until a new session may start, and records it first, so that a crash loop is slowed too. */
export async function takeIdentify(haruHome: string, log: (line: string) => void, signal: AbortSignal): Promise<void> {
  const file = stateFile(haruHome);
  const delay = identifyDelay((await readJsonFile(file)).identified, Date.now());
  if (delay > 0) log(`Waiting ${Math.ceil(delay / 1000)} s, since Discord limits how often a bot signs in.`);
  await pause(delay, signal);
  signal.throwIfAborted();
  await updateJsonFile(file, (state) => ({
    ...state,
    identified: [...state.identified.filter((time) => Math.abs(Date.now() - time) < HOUR_MS), Date.now()],
  }));
}
