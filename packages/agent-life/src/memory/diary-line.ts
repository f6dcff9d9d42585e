import { headOf, type Receipt, shorten } from "@haru/agent-sdk";
import { maskSecrets } from "./secrets.ts";
import { flat, withoutMarker } from "./wording.ts";

export interface Turn {
  time: string;
  channel: string;
  messages: string[];
  isPiped: boolean;
  receipts: Receipt[];
}

/** Something that the user wrote themselves. */
export interface Statement {
  /** Empty for a line that was added by hand. */
  time: string;
  text: string;
}

const LONGEST_TYPED = { characters: 800, lines: 4 };
const [EXCERPT_LENGTH, MAX_MESSAGES, MAX_RECEIPTS] = [200, 10, 10];
/** Far enough past any cut for a secret that straddles it to be recognised. */
const SCANNED_LENGTH = 4000;
/** A quotation, code, a mail's header, or whatever follows "Translate this:". */
const BORROWED = /^\s*(>|```|~~~|(From|Subject|보낸 ?사람) ?:)|:[ \t]*\r?\n/m;
/** Loose, since a line that an editor has changed must not pass for one written by hand, pastes and all. */
export const WRITTEN_BY_HARU: RegExp = /(\d\d:\d\d)\s+\\?\[[^\]]*\](?!\()/;

/** `- 09:05 [terminal] “Add milk” → done “To-dos: Added milk.”` No text can hold the curly quotes or the arrow. */
export function diaryLine({ time, channel, messages, isPiped, receipts }: Turn, known: string[]): string {
  const quoted = (text: string, length: number): string =>
    `“${shorten(maskSecrets(flat(headOf(text, SCANNED_LENGTH)), known), length)}”`;
  const said = messages.map((text) =>
    isPiped || isPaste(text)
      ? `${isPiped ? "piped" : "pasted"} ${quoted(text, EXCERPT_LENGTH)}`
      : quoted(text, LONGEST_TYPED.characters),
  );
  const done = receipts.map(
    ({ status, title, text }) => `→ ${status} ${quoted([title, text].filter(Boolean).join(": "), EXCERPT_LENGTH)}`,
  );
  const where = `[${flat(channel).replace(/[[\]]/g, "")}]`;
  return ["-", time, where, ...atMost(said, MAX_MESSAGES), ...atMost(done, MAX_RECEIPTS)].join(" ");
}

/** The user's own words in one paragraph or list item of a daily log. */
export function statementsIn(item: string): Statement[] {
  const [beforeReceipts = ""] = withoutMarker(item).split("→");
  const time = WRITTEN_BY_HARU.exec(beforeReceipts)?.[1];
  if (time === undefined) {
    const text = flat(beforeReceipts);
    return text && !text.startsWith("#") && !isPaste(beforeReceipts) ? [{ time: "", text }] : [];
  }
  const quotations = [...beforeReceipts.matchAll(/(pasted|piped)?\s*“([^“”]*)”/g)];
  return quotations.flatMap(([, borrowed, text]) => (borrowed || !text ? [] : { time, text: flat(text) }));
}

function isPaste(text: string): boolean {
  const whole = text.trim().normalize();
  if (whole.length > LONGEST_TYPED.characters) return true;
  return whole.split(/\s*[\r\n]\s*/).length > LONGEST_TYPED.lines || BORROWED.test(whole);
}

function atMost(parts: string[], count: number): string[] {
  return parts.length > count ? [...parts.slice(0, count), `(and ${parts.length - count} more)`] : parts;
}
