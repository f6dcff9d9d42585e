import type { BotMessage } from "../chat-service.ts";

interface Entity {
  type: string;
  offset: number;
  length: number;
  url?: string;
}

export interface SendMessage {
  text: string;
  parse_mode?: string;
  entities?: Entity[];
  link_preview_options?: { is_disabled?: boolean };
  reply_markup?: { inline_keyboard: { text: string; callback_data: string }[][] };
}

/** Telegram looks for no names inside these. */
const INERT = ["code", "pre", "text_link"];
const KINDS = [...INERT, "bold", "italic", "strikethrough", "blockquote"];
const ACTIVE = /(?<![\p{L}\p{N}_])@\w{3,32}|(?<![\p{L}\p{N}_/<>])\/\w{1,64}(?![\p{L}\p{N}_/<>])|tg:\/\/\w/giu;

function entityFault({ type, offset, length, url }: Entity, text: string): string | undefined {
  if (!KINDS.includes(type)) return `unsupported type ${type}`;
  if (offset < 0 || length < 1 || offset + length > text.length) return "a range lies outside the text";
  if (/\p{Surrogate}/u.test(text.slice(offset, offset + length))) return "a range ends inside a character";
  if (type === "text_link" && !/^https?:\/\//.test(url ?? "")) return "wrong HTTP URL";
}

/** `refusal` is Telegram's own. `faults` are what it would accept, to the user's harm. */
export function judge(
  message: SendMessage,
): { refusal: string } | (Pick<BotMessage, "text" | "buttons"> & { faults: string[] }) {
  const { text, entities = [] } = message;
  const keys = message.reply_markup?.inline_keyboard.flat() ?? [];
  const broken = entities.map((entity) => entityFault(entity, text)).find(Boolean);
  if (broken) return { refusal: `can't parse entities: ${broken}` };
  if (/\p{Surrogate}/u.test(text)) return { refusal: "text must be encoded in UTF-8" };
  if (!text.trim()) return { refusal: "message text is empty" };
  if (text.length > 4096) return { refusal: "message is too long" };
  if (keys.some((key) => !key.text || !key.callback_data || Buffer.byteLength(key.callback_data) > 64)) {
    return { refusal: "BUTTON_DATA_INVALID" };
  }

  const faults = [];
  if (message.parse_mode) faults.push("the text would be read as markup");
  if (entities.length > 100) faults.push("entities past the hundredth would be dropped");
  if (!message.link_preview_options?.is_disabled) faults.push("link previews are on");
  const inert = entities.filter(({ type }) => INERT.includes(type));
  const withoutAddresses = text.replace(/https?:\/\/\S+/gi, (address) => " ".repeat(address.length));
  for (const { index, 0: found } of withoutAddresses.matchAll(ACTIVE)) {
    if (inert.some(({ offset, length }) => index < offset + length && offset < index + found.length)) continue;
    faults.push(`${found} would be a mention, a command or an app link`);
  }
  return { text, buttons: keys.map((key) => ({ label: key.text, data: key.callback_data })), faults };
}
