import { ConfigError } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import { type BotName, nobodyPaired, readBot } from "./bot.ts";
import { type Channel, SendError } from "./types.ts";

/** The channels that are set up, Telegram first. One that is set up wrongly says so when used, and stops no other. */
export async function openChannels(home: Home): Promise<Channel[]> {
  const opened = [await openChannel("telegram", home), await openChannel("discord", home)];
  return opened.filter((channel) => channel !== undefined);
}

async function openChannel(name: BotName, home: Home): Promise<Channel | undefined> {
  try {
    const bot = await readBot(name, home);
    if (!bot) return undefined;
    // The token may have been exported for another program, whose messages a poll would use up.
    if (bot.userIds.length === 0) return unusable(name, nobodyPaired(name));
    if (name === "telegram") return (await import("./telegram/channel.ts")).telegramChannel(bot, home.haruHome);
    return (await import("./discord/channel.ts")).discordChannel(bot, home.haruHome);
  } catch (error) {
    if (error instanceof ConfigError) return unusable(name, error.message);
    throw error;
  }
}

function unusable(name: BotName, why: string): Channel {
  const refuse = (): Promise<never> => Promise.reject(new SendError("refused", why));
  return {
    name,
    listen: () => Promise.reject(new ConfigError(why)),
    ownerChat: refuse,
    split: (text) => [text],
    send: refuse,
    removeButtons: async () => {},
    showTyping: async () => {},
  };
}
