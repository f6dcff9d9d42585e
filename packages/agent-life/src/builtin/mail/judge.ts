import { messageOf } from "@haru/agent-sdk";
import { DAY_MS } from "../../dates/calendar.ts";
import type { SkillContext } from "../../programs/types.ts";
import { bodiesIn } from "./body.ts";
import type { Desk } from "./desk.ts";
import type { Imap } from "./imap.ts";
import { type Message, namesOf, oneLine } from "./messages.ts";
import type { Verdict } from "./records.ts";

const EXCERPT = 2000;
const AT_ONCE = 4;
const MAX_FAILURES_IN_A_ROW = 8;
const ANSWERS: Record<string, Verdict> = { REPLY: "reply", NONE: "none" };

/** Gives one account's verdicts. Each message has a request to itself, so that its text can sway no other's. */
export class Judge {
  /** Why the latest request that failed did. */
  failure: string | undefined;
  readonly #ctx: SkillContext;
  readonly #desk: Desk;
  readonly #imap: Imap;
  #requestsLeft: number;
  #failuresInARow = 0;

  constructor(ctx: SkillContext, desk: Desk, imap: Imap, maxRequests: number) {
    [this.#ctx, this.#desk, this.#imap, this.#requestsLeft] = [ctx, desk, imap, maxRequests];
  }

  /** By key, for messages of one folder. One that the model was not asked about, or did not answer for, has none. */
  async verdicts(messages: Message[]): Promise<Map<string, Verdict>> {
    const { records } = this.#desk;
    const { account } = this.#imap;
    const now = Date.parse(this.#ctx.now());
    const verdicts = new Map<string, Verdict>();
    for (const { key } of messages) {
      const known = records.verdict(account, key);
      if (known && (known.verdict !== "unclear" || now - known.time < DAY_MS)) verdicts.set(key, known.verdict);
    }
    const waiting = messages.filter(({ key }) => !verdicts.has(key)).slice(0, this.#requestsLeft);
    if (!waiting[0]) return verdicts;
    this.#requestsLeft -= waiting.length;
    const bodies = await bodiesIn(
      this.#imap,
      waiting[0].folder,
      waiting.map(({ uid }) => uid),
      EXCERPT,
    );
    const given: [string, Verdict][] = [];
    const askInTurn = async (): Promise<void> => {
      for (let message = waiting.shift(); message; message = waiting.shift()) {
        const body = bodies.get(message.uid);
        const verdict = body && (await this.#ask(message, body.text));
        if (verdict) given.push([message.key, verdict]);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, askInTurn));
    records.saveVerdicts(account, given, now);
    this.#desk.signal.throwIfAborted();
    return new Map([...verdicts, ...given]);
  }

  async #ask({ envelope }: Message, text: string): Promise<Verdict | undefined> {
    if (this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) return undefined;
    const mail = {
      from: namesOf(envelope.from),
      to: namesOf(envelope.to, 5),
      cc: namesOf(envelope.cc, 5),
      subject: oneLine(envelope.subject, 300),
      text,
    };
    try {
      const answer = await this.#ctx.ai.run("judge", { user: this.#imap.account.config.address, mail });
      this.#failuresInARow = 0;
      const word = /^[\s*`"']*(REPLY|NONE)[\s*`"'.]*$/i.exec(String(answer.text))?.[1];
      return ANSWERS[word?.toUpperCase() ?? ""] ?? "unclear";
    } catch (error) {
      this.failure = messageOf(error);
      if (++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) this.#requestsLeft = 0;
      return undefined;
    }
  }
}
