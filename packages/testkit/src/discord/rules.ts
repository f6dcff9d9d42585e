import type { BotMessage } from "../chat-service.ts";

export interface CreateMessage {
  content?: string;
  nonce?: string;
  enforce_nonce?: boolean;
  flags?: number;
  allowed_mentions?: { parse?: string[]; users?: string[]; roles?: string[] };
  components?: { components: { label: string; custom_id: string }[] }[];
}

const SUPPRESS_EMBEDS = 1 << 2;
const MARKUP =
  /\\([^\w\s]|_)|```[\w+#-]*\n([\s\S]*?)\n```|`` (.*?) ``|`([^`]+)`|\]\(<[^>]*>\)|<(https?:\/\/[^\s>]+)>|^> |[*_[]|~~|\|\|/gm;

/** Roughly what the user reads: whatever is not escaped is taken for markup. */
export function shown(content: string): string {
  return content.replace(MARKUP, (_, ...groups: (string | undefined)[]) => groups.slice(0, 5).find(Boolean) ?? "");
}

/** `refusal` is Discord's own. `faults` are what it would accept, to the user's harm. */
export function judge(
  message: CreateMessage,
): { refusal: string } | { buttons: BotMessage["buttons"]; faults: string[] } {
  const { content = "", nonce, components: rows = [], allowed_mentions: mentions } = message;
  const buttons = rows.flatMap((row) => row.components).map(({ label, custom_id }) => ({ label, data: custom_id }));
  if (!content.trim()) return { refusal: "Cannot send an empty message" };
  if (content.length > 2000) return { refusal: "content must be 2000 or fewer in length" };
  if (nonce !== undefined && nonce.length > 25) return { refusal: "nonce must be 25 or fewer in length" };
  if (rows.length > 5 || rows.some(({ components: { length } }) => length < 1 || length > 5)) {
    return { refusal: "components must be up to 5 rows of 1 to 5" };
  }
  if (buttons.some(({ label, data }) => !label || label.length > 80 || !data || data.length > 100)) {
    return { refusal: "a button's label or custom_id has a wrong length" };
  }
  if (new Set(buttons.map(({ data }) => data)).size < buttons.length) return { refusal: "custom_id is duplicated" };

  const faults = [];
  if (/\p{Surrogate}/u.test(content)) faults.push("a character is cut in two");
  if (mentions?.parse?.length !== 0 || mentions.users?.length || mentions.roles?.length) faults.push("mentions ping");
  if (!((message.flags ?? 0) & SUPPRESS_EMBEDS)) faults.push("link previews are on");
  if (!nonce || !message.enforce_nonce) faults.push("a repeat would not be dropped");
  return { buttons, faults };
}
