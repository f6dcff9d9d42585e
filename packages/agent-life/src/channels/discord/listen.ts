import type { APIDMChannel, APIInteraction, APIMessage, GatewayDispatchPayload } from "@discordjs/core";
import { DAY_MS } from "../../dates/calendar.ts";
import { type Bot, expiredNotice } from "../bot.ts";
import { pairingCodeIn } from "../pairing.ts";
import type { ChatId, Incoming, Receiver } from "../types.ts";
import { SendError } from "../types.ts";
import type { Call } from "./api.ts";
import { watchGateway } from "./gateway.ts";
import { lastHandled, markHandled } from "./state.ts";

// Discord's numbers. The package that names them would cost megabytes for as long as haru listens.
const BUTTON_PRESS = 3;
const ANSWER_WITH_MESSAGE = 4;
const ANSWER_SILENTLY = 6;
const EPHEMERAL = 1 << 6;
/** An ordinary message and a reply. The others are Discord's own notices, such as of a pin. */
const SPOKEN = [0, 19];
const EPOCH_MS = 1_420_070_400_000;

const PAGE = 100;
/** As on Telegram. What was asked longer ago, perhaps before a backup was restored, is not acted on now. */
const MESSAGES_LAST_MS = DAY_MS;

export function openChat(call: Call, userId: string, signal: AbortSignal): Promise<APIDMChannel> {
  return call<APIDMChannel>("POST", "/users/@me/channels", { recipient_id: userId }, signal);
}

export async function listenToDiscord(
  bot: Bot,
  call: Call,
  haruHome: string,
  receiver: Receiver,
  signal: AbortSignal,
): Promise<void> {
  const chats = new Map<string, ChatId>();
  const log = (line: string): void => receiver.log(line);

  /** A chat that haru has never read is read from its present end. */
  async function findChats(): Promise<void> {
    for (const userId of bot.userIds.filter((id) => !chats.has(id))) {
      try {
        const { id, last_message_id: last } = await openChat(call, userId, signal);
        if ((await lastHandled(haruHome, id)) === undefined) await markHandled(haruHome, id, last ?? "0");
        chats.set(userId, id);
      } catch (error) {
        if (!(error instanceof SendError && error.status) || error.status === 401) throw error;
        log(`There is no chat with the paired user ${userId}. ${error.message}`);
      }
    }
  }

  async function take(message: APIMessage): Promise<void> {
    const { id, channel_id: chat, author } = message;
    if (!bot.userIds.includes(author.id)) return;
    if (BigInt(id) <= BigInt((await lastHandled(haruHome, chat)) ?? 0)) return;
    const incoming = incomingOf(message);
    if (incoming) await receiver.message(incoming);
    await markHandled(haruHome, chat, id);
  }

  /** The gateway does not keep what was said while there was no session. */
  async function catchUp(chat: ChatId): Promise<void> {
    const oldest = BigInt(Date.now() - MESSAGES_LAST_MS - EPOCH_MS) << 22n;
    const last = BigInt((await lastHandled(haruHome, chat)) ?? 0);
    for (let after = String(last > oldest ? last : oldest); ; ) {
      const route = `/channels/${chat}/messages?after=${after}&limit=${PAGE}` as const;
      const page = await call<APIMessage[]>("GET", route, undefined, signal);
      for (const message of page.toSorted((a, b) => Number(BigInt(a.id) - BigInt(b.id)))) {
        await take(message);
        after = message.id;
      }
      if (page.length < PAGE) return;
    }
  }

  function press(interaction: APIInteraction): void {
    if (interaction.type !== BUTTON_PRESS || interaction.guild_id) return;
    const { id, token, user, channel, data } = interaction;
    if (!user || !bot.userIds.includes(user.id)) return;
    const answer = receiver.press(channel.id, data.custom_id)
      ? { type: ANSWER_SILENTLY }
      : {
          type: ANSWER_WITH_MESSAGE,
          data: { content: expiredNotice(bot), flags: EPHEMERAL, allowed_mentions: { parse: [] } },
        };
    call("POST", `/interactions/${id}/${token}/callback`, answer, signal).catch(() => {});
  }

  async function prepare(): Promise<(event: GatewayDispatchPayload) => Promise<void>> {
    await findChats();
    // Once one message fails the later ones do too, so none is passed over. The next connection fetches them.
    let queue: Promise<void> | undefined;
    return async ({ t: name, d: data }) => {
      // A press has three seconds to be answered, so it waits for nothing.
      if (name === "INTERACTION_CREATE") press(data);
      queue ??= (async () => {
        for (const chat of chats.values()) await catchUp(chat);
      })();
      if (name === "MESSAGE_CREATE" && !data.guild_id) queue = queue.then(() => take(data));
      return queue;
    };
  }

  await watchGateway(bot, call, haruHome, { prepare, log }, signal);
}

function incomingOf(message: APIMessage): Incoming | undefined {
  if (!SPOKEN.includes(message.type) || pairingCodeIn(message.content)) return undefined;
  const forwarded = message.message_snapshots?.[0]?.message;
  const quoted = (forwarded ?? message.referenced_message)?.content || undefined;
  const unreadable = unreadableIn(message) ?? (forwarded && unreadableIn(forwarded));
  if (!message.content && !quoted && !unreadable) return undefined;
  return { id: message.id, chat: message.channel_id, text: message.content, quoted, unreadable };
}

function unreadableIn(
  message: Partial<Pick<APIMessage, "attachments" | "sticker_items" | "poll">>,
): string | undefined {
  const [file] = message.attachments ?? [];
  if (file?.waveform) return "a voice message";
  if (file) return file.content_type?.startsWith("image/") ? "a photo" : "a file";
  if (message.sticker_items?.length) return "a sticker";
  return message.poll && "a poll";
}
