import { randomUUID } from "node:crypto";
import { domainToASCII } from "node:url";
import addressparser from "nodemailer/lib/addressparser";
import MailComposer from "nodemailer/lib/mail-composer";
import { encodeWord } from "nodemailer/lib/mime-funcs";
import type { Say } from "../../locale.ts";
import { type Account, ADDRESS } from "./accounts.ts";

export const MAX_LETTER = 20_000;
const MAX_SUBJECT = 500;
const MAX_RECIPIENTS = 50;
const MAX_REFERENCES = 20;

/** What a reader cannot see, and so could not approve. A selector or joiner stays after a character that it shapes. */
const UNSEEN =
  /((?:[^\p{ASCII}\p{DI}\p{Cc}]|[\d#*](?=\ufe0f\u20e3))\ufe0f?(?:\u200c|\u200d)?)|(?![\n\t])[\p{Cc}\p{DI}]/gu;

/** All that a message says. Recipients are bare addresses, since a name could pass for another address. */
export interface Letter {
  to: string[];
  cc: string[];
  bcc: string[];
  subject: string;
  text: string;
  /** The Message-IDs of its thread, ending with the one that it answers. */
  thread: string[];
}

export function addressesIn(list: string, say: Say): string[] {
  const found = addressparser(list, { flatten: true }).map(({ address }) => checkedAddress(address));
  // The parser would take a second address with no comma before it for the first one's name.
  const count = list.replace(/"[^"]*"(?=\s*<)/g, "").split("@").length - 1;
  if (
    !/\p{Cc}/u.test(list) &&
    found.length === count &&
    (count > 0 || !list) &&
    found.every((each) => each !== undefined)
  )
    return found;
  const quoted = JSON.stringify(list.slice(0, 200));
  throw new Error(
    say(
      `${quoted} is not a list of mail addresses, with commas between.`,
      `${quoted}은(는) 쉼표로 나눈 메일 주소가 아닙니다.`,
    ),
  );
}

/** A domain in another script is given as punycode, where a look-alike shows. */
export function checkedAddress(written = ""): string | undefined {
  const address = written.replace(/(?<=@)[\p{L}\p{M}\d.-]+$/u, domainToASCII);
  return ADDRESS.test(address) && !address.includes("=?") && address.length <= 254 ? address : undefined;
}

export function messageIdsIn(text: string): string[] {
  return text.match(/<[!-;=?-~]{1,250}>/g) ?? [];
}

/** The letter as it will be shown and sent. It throws for one that cannot be. */
export function checkedLetter(letter: Letter, say: Say): Letter {
  const refuse = (en: string, ko: string): never => {
    throw new Error(say(en, ko));
  };
  if (/[\r\n\u2028\u2029]/.test(letter.subject)) refuse("The subject must be one line.", "제목은 한 줄이어야 합니다.");
  if (letter.subject.length > MAX_SUBJECT)
    refuse(`The subject is longer than ${MAX_SUBJECT} characters.`, `제목이 ${MAX_SUBJECT}자를 넘습니다.`);
  if (letter.text.length > MAX_LETTER)
    refuse(`The text is longer than ${MAX_LETTER} characters.`, `본문이 ${MAX_LETTER}자를 넘습니다.`);
  const seen = new Set<string>();
  const once = (list: string[]): string[] =>
    list.filter((each) => !seen.has(each.toLowerCase()) && seen.add(each.toLowerCase()));
  const [to, cc, bcc] = [once(letter.to), once(letter.cc), once(letter.bcc)];
  if (seen.size > MAX_RECIPIENTS)
    refuse(`There are more than ${MAX_RECIPIENTS} recipients.`, `받는 사람이 ${MAX_RECIPIENTS}명을 넘습니다.`);
  const text = visible(letter.text.replace(/\r\n?|[\u2028\u2029]/g, "\n")).trimEnd();
  if (!text) refuse("The message has no text.", "본문이 없습니다.");
  const subject = visible(letter.subject).replace(/\s+/g, " ").trim();
  return { to, cc, bcc, subject, text, thread: letter.thread.slice(-MAX_REFERENCES) };
}

function visible(text: string): string {
  return text.toWellFormed().replace(UNSEEN, "$1");
}

/** The text comes last, so that no line of it can pass for a header. */
export function describeLetter({ config }: Account, { to, cc, bcc, subject, text }: Letter, say: Say): string {
  const fields = [
    [say("From", "보내는 사람"), config.name ? `${config.name} <${config.address}>` : config.address],
    [say("To", "받는 사람"), to.join(", ")],
    [say("Cc", "참조"), cc.join(", ")],
    [say("Bcc", "숨은 참조"), bcc.join(", ")],
    [say("Subject", "제목"), subject],
  ];
  return [...fields.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])), "", text].join("\n");
}

export interface Composed {
  messageId: string;
  /** For the user's own folders. */
  source: Buffer;
  /** For the recipients, who must not see Bcc. */
  wire: Buffer;
}

export async function compose({ config }: Account, letter: Letter, date: Date): Promise<Composed> {
  const { to, cc, bcc, subject, text, thread } = letter;
  const messageId = `<${randomUUID()}@${config.address.split("@")[1]}>`;
  const build = (keepBcc: boolean): Promise<Buffer> => {
    const node = new MailComposer({
      from: { name: config.name ?? "", address: config.address },
      ...{ to, cc, bcc, messageId, date },
      // Text that looks like an encoded word would be read as other words than were shown.
      subject: subject.includes("=?") ? encodeWord(subject, "B", 52) : subject,
      inReplyTo: thread.at(-1),
      references: thread,
      // Base64 leaves no server a reason to fold or trim a line.
      text: { content: `${text}\n`.replaceAll("\n", "\r\n"), contentTransferEncoding: "base64" },
    }).compile();
    node.keepBcc = keepBcc;
    return node.build();
  };
  return { messageId, source: await build(true), wire: await build(false) };
}
