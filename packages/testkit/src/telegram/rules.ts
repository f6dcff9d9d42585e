import type { BotMessage } from "../chat-service.ts";

export interface SendMessage {
  chat_id: number | string;
  text: string;
  parse_mode?: string;
  entities?: { type: string; offset: number; length: number }[];
  link_preview_options?: { is_disabled?: boolean };
  reply_markup?: { inline_keyboard: { text: string; callback_data: string }[][] };
}

/** What Telegram shows, and the same with code and links blanked out, which is where it looks for names. */
interface Shown {
  text: string;
  live: string;
}

const TAGS = ["b", "i", "u", "s", "a", "code", "pre", "blockquote"];
const NAMED: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"' };
const ACTIVE = /(?<![\p{L}\p{N}_])@\w{3,32}|(?<![\p{L}\p{N}_/<>])\/\w{1,64}(?![\p{L}\p{N}_/<>])|tg:\/\/\w/iu;

/** Throws where Telegram could not parse it. */
export function readHtml(html: string): Shown {
  const shown = { text: "", live: "" };
  const open: string[] = [];
  for (const [piece] of html.matchAll(/<[^<>]*>|&\w+;|[^<>&]+|./gs)) {
    const [, closes, name, attributes] = /^<(\/?)(\w+)((?: \w+="[^"]*")*)>$/.exec(piece) ?? [];
    const isCode = open.includes("code") || open.includes("pre");
    if (name === undefined) {
      const text = NAMED[piece] ?? piece;
      if (text === piece && /^[<>&]/.test(piece)) throw new Error(`unescaped ${piece}`);
      shown.text += text;
      shown.live += isCode || open.includes("a") ? "\ufffc" : text;
    } else if (closes) {
      if (open.pop() !== name) throw new Error(`unmatched ${piece}`);
    } else {
      const isMisplaced = open.includes(name) || (isCode && !(name === "code" && open.at(-1) === "pre"));
      if (!TAGS.includes(name) || isMisplaced) throw new Error(`unsupported ${piece}`);
      if (name === "a" && !/^ href="(https?:\/\/|mailto:)/i.test(attributes ?? "")) throw new Error(`unsafe ${piece}`);
      open.push(name);
    }
  }
  if (open.length > 0) throw new Error(`unclosed <${open[0]}>`);
  return shown;
}

function readEntities({ text, entities = [] }: SendMessage): Shown {
  let live = text;
  for (const { type, offset, length } of entities) {
    if (offset + length > text.length) throw new Error("an entity ends after the text");
    if (type === "code") live = live.slice(0, offset) + "\ufffc".repeat(length) + live.slice(offset + length);
  }
  return { text, live };
}

/** `refusal` is Telegram's own. `faults` are what it would accept, to the user's harm. */
export function judge(
  message: SendMessage,
): { refusal: string } | (Pick<BotMessage, "text" | "buttons"> & { faults: string[] }) {
  let shown: Shown;
  try {
    if (message.parse_mode && message.parse_mode !== "HTML") throw new Error("only HTML is read here");
    shown = message.parse_mode ? readHtml(message.text) : readEntities(message);
  } catch (error) {
    return { refusal: `can't parse entities: ${(error as Error).message}` };
  }
  const keys = message.reply_markup?.inline_keyboard.flat() ?? [];
  if (/\p{Surrogate}/u.test(shown.text)) return { refusal: "text must be encoded in UTF-8" };
  if (!shown.text.trim()) return { refusal: "message text is empty" };
  if (shown.text.length > 4096) return { refusal: "message is too long" };
  if (keys.some((key) => !key.text || !key.callback_data || Buffer.byteLength(key.callback_data) > 64)) {
    return { refusal: "BUTTON_DATA_INVALID" };
  }
  const faults = [];
  if (!message.link_preview_options?.is_disabled) faults.push("link previews are on");
  const [active] = ACTIVE.exec(shown.live) ?? [];
  if (active) faults.push(`${active} would be a mention, a command or an app link`);
  return { text: shown.text, buttons: keys.map((key) => ({ label: key.text, data: key.callback_data })), faults };
}
