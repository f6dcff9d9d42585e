import type { Bot } from "../bot.ts";
import { pause } from "../outage.ts";
import { splitText } from "../split.ts";
import type { Channel, ChatId } from "../types.ts";
import { SendError } from "../types.ts";
import { telegramApi } from "./api.ts";
import { type Formatted, fitsTelegram, formatForTelegram, LONGEST_TEXT } from "./format.ts";
import { listenToTelegram } from "./listen.ts";

/** Telegram allows a chat one message a second, and short bursts. */
const GAP_MS = 1000;
const BURST = 10;
const COURTESY_MS = 10_000;

export function telegramChannel(bot: Bot, haruHome: string): Channel {
  const call = telegramApi(bot);
  const bookedUntil = new Map<ChatId, number>();

  function waitForTurn(chat: ChatId, signal: AbortSignal): Promise<void> {
    const until = Math.max(bookedUntil.get(chat) ?? 0, performance.now()) + GAP_MS;
    bookedUntil.set(chat, until);
    return pause(until - BURST * GAP_MS - performance.now(), signal);
  }

  return {
    name: bot.name,
    listen: (receiver, signal) => listenToTelegram(bot, call, haruHome, receiver, signal),
    // A private chat has its user's id.
    ownerChat: async () => bot.userIds[0] as ChatId,
    split: (text, format) =>
      splitText(text, format, LONGEST_TEXT, (piece) => fitsTelegram(formatForTelegram(piece, format))),

    async send(chat, { text, format, buttons = [] }, signal) {
      const keys = buttons.map(({ label, data }) => [{ text: label, callback_data: data }]);
      const options = {
        chat_id: Number(chat),
        link_preview_options: { is_disabled: true },
        reply_markup: keys.length > 0 ? { inline_keyboard: keys } : undefined,
      };
      const send = async (formatted: Formatted): Promise<string> =>
        String((await call("sendMessage", { ...options, ...formatted }, signal)).message_id);
      await waitForTurn(chat, signal);
      try {
        return await send(formatForTelegram(text, format));
      } catch (error) {
        const mayBeFormatting = format === "markdown" && error instanceof SendError && error.status === 400;
        if (mayBeFormatting) return send(formatForTelegram(text, "plain"));
        throw error;
      }
    },

    async removeButtons(chat, messageId) {
      const edit = { chat_id: Number(chat), message_id: Number(messageId), reply_markup: { inline_keyboard: [] } };
      await call("editMessageReplyMarkup", edit, AbortSignal.timeout(COURTESY_MS)).catch(() => {});
    },

    async showTyping(chat) {
      const action = { chat_id: Number(chat), action: "typing" } as const;
      await call("sendChatAction", action, AbortSignal.timeout(COURTESY_MS)).catch(() => {});
    },
  };
}
