import { randomUUID } from "node:crypto";

export interface TestMail {
  from?: string;
  to?: string;
  subject?: string;
  text?: string;
  /** Added as they are, or in place of the usual ones. */
  headers?: Record<string, string>;
  /** The whole message, in place of all the above. */
  raw?: string | Uint8Array;
  flags?: string[];
  /** When it arrived. By default, now. */
  date?: Date;
}

export const MAIL_PASSWORD = "correct-horse-7";

export function sourceOf(mail: TestMail): Buffer {
  if (mail.raw !== undefined) return Buffer.from(mail.raw);
  const { from = "Ann <ann@example.com>", to = "me@example.com", subject = "Hello", text = "Hello." } = mail;
  const word = (words: string): string => `=?UTF-8?B?${Buffer.from(words).toString("base64")}?=`;
  const headers = {
    From: from.replace(/^.*[^ -~].*(?= <)/, word),
    To: to,
    Subject: /[^ -~]/.test(subject) ? word(subject) : subject,
    Date: (mail.date ?? new Date()).toUTCString().replace("GMT", "+0000"),
    "Message-ID": `<${randomUUID()}@example.com>`,
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=utf-8",
    "Content-Transfer-Encoding": "8bit",
    ...mail.headers,
  };
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  return Buffer.from([...lines, "", ...text.split("\n"), ""].join("\r\n"));
}

/** The subject of a message, with its UTF-8 words decoded. */
export function subjectOf(source: string): string {
  const folded = /^Subject: ?(.*(?:\r\n[ \t].*)*)/im.exec(source)?.[1] ?? "";
  return folded
    .replace(/\?=\r\n[ \t]=\?/g, "?==?")
    .replaceAll("\r\n", "")
    .replace(/=\?UTF-8\?B\?([^?]*)\?=/gi, (_, word: string) => Buffer.from(word, "base64").toString());
}
