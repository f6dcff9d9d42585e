import type { Connector } from "../../connections/types.ts";
import type { Bot } from "../bot.ts";
import { botConnector } from "../connect-bot.ts";
import { pause } from "../outage.ts";
import { pairingCodeIn } from "../pairing.ts";
import { SendError } from "../types.ts";
import { type Call, POLL_SECONDS, telegramApi } from "./api.ts";
import { telegramChannel } from "./channel.ts";
import { RIVAL_IS_POLLING, UPDATE_KINDS, WEBHOOK_IS_SET } from "./listen.ts";

const LOOK_AGAIN_MS = 500;

export const connector: Connector = botConnector({
  name: "telegram",
  howToCreate: [
    "Make a bot for haru alone, on any device:",
    "1. Open https://t.me/BotFather in Telegram, and send /newbot.",
    "2. Give it a name, and a username that ends in bot.",
    "3. Paste the token from the answer here. Whoever has it can read what you send to the bot.",
  ].join("\n"),
  hasOneReader: true,
  open: telegramChannel,

  async signIn(bot, _, signal) {
    const call = telegramApi(bot);
    const { username } = await call("getMe", undefined, signal);
    const { url } = await call("getWebhookInfo", undefined, signal);
    return {
      handle: `@${username}`,
      diversion: url ? { problem: WEBHOOK_IS_SET, remove: () => call("deleteWebhook", {}, signal) } : undefined,
      howToPair: (code) =>
        `Send ${code} to @${username}, or open https://t.me/${username}?start=${code} and press Start.`,
      waitForCode: (code, waiting) => waitForCode(bot, call, code, waiting),
    };
  },
});

async function waitForCode({ userIds }: Bot, call: Call, code: string, signal: AbortSignal): Promise<string> {
  let offset: number | undefined;
  // Confirming an update confirms all before it. A paired user's message must stay for `haru serve`.
  let mustKeep = false;
  for (;;) {
    const poll = { offset, timeout: POLL_SECONDS, allowed_updates: UPDATE_KINDS };
    const updates = await call("getUpdates", poll, signal).catch((error) => {
      throw error instanceof SendError && error.status === 409 ? new Error(RIVAL_IS_POLLING) : error;
    });
    for (const { update_id: id, message } of updates) {
      const sender = message?.chat.type === "private" ? String(message.from.id) : undefined;
      if (sender && pairingCodeIn(message?.text ?? "") === code) return sender;
      mustKeep ||= sender !== undefined && userIds.includes(sender);
      if (!mustKeep) offset = id + 1;
    }
    await pause(LOOK_AGAIN_MS, signal);
  }
}
