import { ConfigError, messageOf } from "@haru/agent-sdk";
import type { CallbackQuery, Message, Update } from "grammy/types";
import { DAY_MS } from "../../dates/calendar.ts";
import { type Bot, expiredNotice } from "../bot.ts";
import { Outage, pause } from "../outage.ts";
import { offerCode, pairingCodeIn } from "../pairing.ts";
import type { Incoming, Receiver } from "../types.ts";
import { SendError } from "../types.ts";
import { type Call, POLL_SECONDS } from "./api.ts";

export const WEBHOOK_IS_SET =
  "Telegram sends this bot's messages to a webhook, so haru gets none: run haru connect telegram.";
export const RIVAL_IS_POLLING = "Another program, perhaps another haru, is reading this Telegram bot's messages.";

/** Named in every poll, since Telegram keeps the list that any program last gave. */
export const UPDATE_KINDS = ["message", "callback_query"] as const;

const UPDATES_LAST_MS = DAY_MS;
const SHORTEST_POLL_MS = 250;

/** An animation is also a document, and a venue a location, so the order matters. */
const UNREADABLE: [keyof Message, string][] = [
  ["photo", "a photo"],
  ["voice", "a voice message"],
  ["audio", "a recording"],
  ["video", "a video"],
  ["video_note", "a video"],
  ["animation", "an animation"],
  ["sticker", "a sticker"],
  ["document", "a file"],
  ["location", "a location"],
  ["contact", "a contact"],
  ["poll", "a poll"],
  ["story", "a story"],
];

export async function listenToTelegram(
  bot: Bot,
  call: Call,
  haruHome: string,
  receiver: Receiver,
  signal: AbortSignal,
): Promise<void> {
  const outage = new Outage((line) => receiver.log(line));
  // After a quiet week ids start again at random, perhaps lower, so an offset is used only while it confirms something.
  let handled: { id: number; at: number } | undefined;

  async function handle({ message, callback_query: query }: Update): Promise<void> {
    if (query) press(query);
    if (message?.chat.type !== "private") return;
    const sender = String(message.from.id);
    const code = pairingCodeIn(message.text ?? "");
    if (code) return offerCode(haruHome, bot.name, code, sender);
    const incoming = bot.userIds.includes(sender) && incomingOf(message, bot);
    if (incoming) await receiver.message(incoming);
  }

  function press({ id, from, message, data }: CallbackQuery): void {
    const isPaired = message?.chat.type === "private" && bot.userIds.includes(String(from.id));
    const hasExpired = isPaired && !receiver.press(String(message.chat.id), data ?? "");
    // Until it is answered, the button spins. An empty answer tells a stranger nothing.
    const text = hasExpired ? expiredNotice(bot) : undefined;
    call("answerCallbackQuery", { callback_query_id: id, text }, signal).catch(() => {});
  }

  while (!signal.aborted) {
    try {
      const start = Date.now();
      const offset = handled && start - handled.at < UPDATES_LAST_MS ? handled.id + 1 : undefined;
      const updates = await call(
        "getUpdates",
        { offset, timeout: POLL_SECONDS, allowed_updates: UPDATE_KINDS },
        signal,
      );
      handled = undefined;
      for (const update of updates) {
        await handle(update);
        handled = { id: update.update_id, at: Date.now() };
      }
      outage.end("Telegram");
      // A server that does not hold a poll must not make this spin.
      if (updates.length === 0) await pause(SHORTEST_POLL_MS - Math.abs(Date.now() - start), signal);
    } catch (error) {
      const status = error instanceof SendError ? error.status : undefined;
      if (status === 401) throw new ConfigError(messageOf(error));
      if (status === 409 && /webhook/i.test(messageOf(error))) throw new ConfigError(WEBHOOK_IS_SET);
      await outage.wait(status === 409 ? RIVAL_IS_POLLING : messageOf(error), signal);
    }
  }
}

function incomingOf(message: Message, { token }: Bot): Incoming | undefined {
  const words = message.text ?? message.caption ?? "";
  const unreadable = UNREADABLE.find(([field]) => message[field])?.[1];
  if (!words && !unreadable) return undefined;
  const answered = message.quote?.text ?? message.reply_to_message?.text ?? message.reply_to_message?.caption;
  // What the user forwards, or picks from another bot's results, is somebody else's words.
  const isBorrowed = message.forward_origin !== undefined || message.via_bot !== undefined;
  return {
    // Each bot counts each chat's messages from 1.
    id: `${/^\d+(?=:)/.exec(token) ?? ""}:${message.chat.id}:${message.message_id}`,
    chat: String(message.chat.id),
    text: isBorrowed ? "" : words,
    quoted: (isBorrowed ? words : answered) || undefined,
    unreadable,
  };
}
