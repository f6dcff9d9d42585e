import { randomBytes } from "node:crypto";
import { headOf, type JsonObject } from "@haru/agent-sdk";
import { oneLine } from "../../text/lines.ts";
import type { Body } from "./body.ts";
import { type Message, namesOf } from "./messages.ts";
import type { Verdict } from "./records.ts";

/** How much of a message's text is read to make its excerpt. */
export const READ = 2000;
const HEAD = 350;
const TAIL = 150;
const ANSWER = /^[\s*`"'|-]*[\da-f]{8}[\s*`"'|:=-]+(REPLY|NONE)[\s*`"'|.,]*$/i;

export interface Excerpt {
  message: Message;
  text: string;
}

/** Links and quoted lines would crowd out the sender's words. */
export function ownWords(text: string): string {
  return text
    .replace(/^>.*/gm, "")
    .replace(/https?:\/\/[^\s)>]+/g, "")
    .replace(/\s+/g, " ")
    .replace(/(?:!?\[ ?\])?\(\)/g, "")
    .trim();
}

/** A question often comes last. The model is shown where something is left out. */
export function excerptOf({ text, isCut }: Body): string {
  const ends = text.length > HEAD + TAIL ? [headOf(text, HEAD), text.slice(-TAIL).toWellFormed()] : [text];
  return [...ends, ...(isCut ? [""] : [])].join(" […] ").trim();
}

/** One request about several messages. Its ids are new and random, so that no sender can write another's answer. */
export class Question {
  readonly #excerpts: (Excerpt & { id: string })[];

  constructor(excerpts: Excerpt[]) {
    this.#excerpts = excerpts.map((excerpt) => ({ ...excerpt, id: randomBytes(4).toString("hex") }));
  }

  get mails(): JsonObject[] {
    return this.#excerpts.map(({ id, text, message: { envelope } }) => ({
      id,
      from: namesOf(envelope.from),
      to: namesOf(envelope.to, 3),
      ...(envelope.cc?.length && { cc: namesOf(envelope.cc, 3) }),
      subject: oneLine(envelope.subject, 200),
      text,
    }));
  }

  /** By key. A clear one is the only line with its id, and has nothing else on it. Undefined if no id is named. */
  verdictsIn(answer: string): [key: string, Verdict][] | undefined {
    if (!this.#excerpts.some(({ id }) => answer.includes(id))) return undefined;
    const lines = answer.split("\n");
    return this.#excerpts.map(({ id, message }) => {
      const [line = "", another] = lines.filter((each) => each.includes(id));
      const word = another === undefined ? ANSWER.exec(line)?.[1]?.toLowerCase() : undefined;
      return [message.key, word === "reply" || word === "none" ? word : "unclear"];
    });
  }
}
