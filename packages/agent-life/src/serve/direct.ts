import { randomUUID } from "node:crypto";
import { messageOf } from "@haru/agent-sdk";
import { openChannels } from "../channels/open.ts";
import { SendError } from "../channels/types.ts";
import type { Home } from "../home.ts";
import type { SkillContext } from "../programs/types.ts";
import { addUntold } from "./chats.ts";
import { prune } from "./retention.ts";
import { Store } from "./store.ts";

const TIME_LIMIT_MS = 30_000;

type Sent = Awaited<ReturnType<SkillContext["notify"]>>;

/**
 * Sends to the paired owner now, with or without a running service, for a caller that must know how it went. Without
 * a name, it takes the first channel. Undefined if there is no such channel.
 */
export async function sendToOwner(home: Home, name: string | undefined, text: string): Promise<Sent | undefined> {
  const channel = (await openChannels(home)).find((each) => name === undefined || each.name === name);
  if (!channel) return undefined;
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  let chat: string;
  try {
    chat = await channel.ownerChat(signal);
    for (const piece of channel.split(text, "plain"))
      await channel.send(chat, { text: piece, format: "plain", key: randomUUID() }, signal);
  } catch (error) {
    const doubt = error instanceof SendError && error.kind === "unknown" ? " It may have arrived." : "";
    return { ok: false, channel: channel.name, detail: messageOf(error) + doubt };
  }
  using store = new Store(home.haruHome);
  // A program may pass on anybody's words.
  addUntold(store, { channel: channel.name, chat }, text, true);
  // There may be no service to do it.
  prune(store);
  return { ok: true, channel: channel.name };
}
