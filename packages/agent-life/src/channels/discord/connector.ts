import type { APIApplication, APIUser, GatewayDispatchPayload } from "@discordjs/core";
import type { Connector } from "../../connections/types.ts";
import type { Bot } from "../bot.ts";
import { botConnector } from "../connect-bot.ts";
import { pairingCodeIn } from "../pairing.ts";
import { type Call, discordApi } from "./api.ts";
import { discordChannel } from "./channel.ts";
import { watchGateway } from "./gateway.ts";
import { openChat } from "./listen.ts";
import { markHandled } from "./state.ts";

const ENDPOINT_IS_SET =
  "Discord sends this bot's button presses to another address. Clear Interactions Endpoint URL in the developer portal.";

export const connector: Connector = botConnector({
  name: "discord",
  howToCreate: [
    "Make a bot for haru alone, on any device:",
    "1. Open https://discord.com/developers/applications and choose New Application.",
    "2. Under Bot, choose Reset Token. It needs no privileged intent.",
    "3. Paste the token here. Whoever has it can read what you send to the bot.",
  ].join("\n"),
  hasOneReader: false,
  open: discordChannel,

  async signIn(bot, { haruHome }, signal) {
    const call = discordApi(bot);
    const { username } = await call<APIUser>("GET", "/users/@me", undefined, signal);
    const application = await call<APIApplication>("GET", "/applications/@me", undefined, signal);
    return {
      handle: username,
      diversion: application.interactions_endpoint_url ? { problem: ENDPOINT_IS_SET } : undefined,
      howToPair: (code) =>
        [
          "Discord lets a bot write only to people who share a server with it. Add it to one of yours:",
          `https://discord.com/oauth2/authorize?client_id=${application.id}&scope=bot&permissions=0`,
          `Then send ${code} to ${username} as a direct message.`,
        ].join("\n"),
      waitForCode: (code, waiting) => waitForCode(bot, call, haruHome, code, waiting),
      // What they say from now on is heard when `haru serve` starts, and nothing from before.
      async welcome(userId) {
        const { id, last_message_id: last } = await openChat(call, userId, signal);
        await markHandled(haruHome, id, last ?? "0");
      },
    };
  },
});

async function waitForCode(bot: Bot, call: Call, haruHome: string, code: string, stop: AbortSignal): Promise<string> {
  const found = new AbortController();
  const look = async ({ t: name, d: data }: GatewayDispatchPayload): Promise<void> => {
    if (name !== "MESSAGE_CREATE" || data.guild_id || data.author.bot) return;
    if (pairingCodeIn(data.content) === code) found.abort(data.author.id);
  };
  const watcher = { prepare: async () => look, log: () => {} };
  await watchGateway(bot, call, haruHome, watcher, AbortSignal.any([stop, found.signal]));
  stop.throwIfAborted();
  return found.signal.reason as string;
}
