import { hash } from "node:crypto";
import type { APIMessage } from "@discordjs/core";
import { headOf } from "@haru/agent-sdk";
import type { Bot } from "../bot.ts";
import { splitText } from "../split.ts";
import type { Button, Channel, ChatId } from "../types.ts";
import { discordApi } from "./api.ts";
import { formatForDiscord, LONGEST_CONTENT } from "./format.ts";
import { listenToDiscord, openChat } from "./listen.ts";

const SUPPRESS_EMBEDS = 1 << 2;
const [ROW, BUTTON, GREY] = [1, 2, 2];
const [BUTTONS_IN_ROW, MOST_ROWS] = [5, 5];
const LONGEST_LABEL = 80;
const LONGEST_NONCE = 25;
const COURTESY_MS = 10_000;

export function discordChannel(bot: Bot, haruHome: string): Channel {
  const call = discordApi(bot);
  let ownerChat: ChatId | undefined;

  return {
    name: bot.name,
    listen: (receiver, signal) => listenToDiscord(bot, call, haruHome, receiver, signal),

    async ownerChat(signal) {
      ownerChat ??= (await openChat(call, bot.userIds[0] as string, signal)).id;
      return ownerChat;
    },

    split: (text, format) =>
      splitText(text, format, LONGEST_CONTENT, (piece) => formatForDiscord(piece, format).length <= LONGEST_CONTENT),

    async send(chat, { text, format, buttons = [], key }, signal) {
      const content = formatForDiscord(text, format);
      const message = {
        content: content.length <= LONGEST_CONTENT ? content : formatForDiscord(text, "plain"),
        components: rowsOf(buttons),
        allowed_mentions: { parse: [] },
        flags: SUPPRESS_EMBEDS,
        // For a few minutes, Discord answers a repeat with the first message.
        nonce: hash("sha256", `${chat}:${key}`, "base64url").slice(0, LONGEST_NONCE),
        enforce_nonce: true,
      };
      return (await call<APIMessage>("POST", `/channels/${chat}/messages`, message, signal)).id;
    },

    async removeButtons(chat, messageId) {
      const edit = { components: [], allowed_mentions: { parse: [] } };
      const signal = AbortSignal.timeout(COURTESY_MS);
      await call("PATCH", `/channels/${chat}/messages/${messageId}`, edit, signal).catch(() => {});
    },

    async showTyping(chat) {
      await call("POST", `/channels/${chat}/typing`, undefined, AbortSignal.timeout(COURTESY_MS)).catch(() => {});
    },
  };
}

function rowsOf(buttons: Button[]): object[] {
  const all = buttons.map(({ label, data }) => ({
    type: BUTTON,
    style: GREY,
    label: label.length > LONGEST_LABEL ? `${headOf(label, LONGEST_LABEL - 1)}…` : label,
    custom_id: data,
  }));
  return Array.from({ length: MOST_ROWS }, (_, row) => ({
    type: ROW,
    components: all.slice(row * BUTTONS_IN_ROW, (row + 1) * BUTTONS_IN_ROW),
  })).filter(({ components }) => components.length > 0);
}
