import { messageOf } from "@haru/agent-sdk";
import { DAY_MS } from "../../dates/calendar.ts";
import type { SkillContext } from "../../programs/types.ts";
import { bodiesIn } from "./body.ts";
import type { Desk } from "./desk.ts";
import { collectGarbage } from "./heap.bun.ts";
import { type Imap, INBOX } from "./imap.ts";
import { inBatches, type Message } from "./messages.ts";
import { type Excerpt, excerptOf, ownWords, Question, READ } from "./question.ts";
import type { Verdict } from "./records.ts";

const MAX_NEW_VERDICTS = 5000;
const PER_REQUEST = 25;
const AT_ONCE = 4;
const MAX_FAILURES_IN_A_ROW = 8;

export type Judged = Partial<Record<Verdict | "unjudged", Message[]>>;

/** Gives the verdicts on one account's inbox. */
export class Judge {
  /** Why the model gave none for some message. */
  failure: string | undefined;
  readonly #ctx: SkillContext;
  readonly #desk: Desk;
  readonly #imap: Imap;
  #left: number;
  #failuresInARow = 0;

  constructor(ctx: SkillContext, desk: Desk, imap: Imap, limit = MAX_NEW_VERDICTS) {
    [this.#ctx, this.#desk, this.#imap, this.#left] = [ctx, desk, imap, limit];
  }

  /** The wanted ones among these, a batch at a time. */
  async *through(uids: number[], isWanted: (message: Message) => boolean): AsyncGenerator<Judged> {
    let done = 0;
    for await (const batch of inBatches(this.#imap, INBOX, uids)) {
      const messages = batch.filter(isWanted);
      const verdicts = await this.#verdicts(messages);
      yield Object.groupBy(messages, ({ key }) => verdicts.get(key) ?? "unjudged");
      done += batch.length;
      if (done === uids.length) return;
      this.#ctx.log.info(`${this.#imap.account.id}: ${done} / ${uids.length}`);
      collectGarbage();
    }
  }

  async #verdicts(messages: Message[]): Promise<Map<string, Verdict>> {
    const { records, signal } = this.#desk;
    const { account } = this.#imap;
    const now = Date.parse(this.#ctx.now());
    const verdicts = new Map<string, Verdict>();
    for (const { key } of messages) {
      const known = records.verdict(account, key);
      if (known && (known.verdict !== "unclear" || now - known.time < DAY_MS)) verdicts.set(key, known.verdict);
    }
    const waiting = messages.filter(({ key }) => !verdicts.has(key)).slice(0, this.#left);
    this.#left -= waiting.length;
    const excerpts = await this.#excerpts(waiting);
    const groups: Excerpt[][] = [];
    while (excerpts.length > 0) groups.push(excerpts.splice(0, PER_REQUEST));
    const askInTurn = async (): Promise<void> => {
      for (let group = groups.shift(); group; group = groups.shift()) {
        const given = await this.#ask(group);
        if (given.length > 0) records.saveVerdicts(account, given, now);
        for (const [key, verdict] of given) verdicts.set(key, verdict);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, askInTurn));
    signal.throwIfAborted();
    return verdicts;
  }

  async #excerpts(messages: Message[]): Promise<Excerpt[]> {
    const uids = messages.map(({ uid }) => uid);
    const bodies = await bodiesIn(this.#imap, INBOX, uids, READ, ownWords);
    return messages.flatMap((message) => {
      const body = bodies.get(message.uid);
      return body ? [{ message, text: excerptOf(body) }] : [];
    });
  }

  /** A request that fails is asked again in halves, so that one message that the model refuses holds up no other. */
  async #ask(group: Excerpt[]): Promise<[key: string, Verdict][]> {
    if (this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) return [];
    const { account, say } = this.#imap;
    const question = new Question(group);
    try {
      const { text } = await this.#ctx.ai.run("judge", { user: account.config.address, mails: question.mails });
      const verdicts = question.verdictsIn(String(text));
      if (!verdicts) throw new Error(say("The model gave no verdicts.", "모델이 판단을 내리지 않았습니다."));
      this.#failuresInARow = 0;
      return verdicts;
    } catch (error) {
      const givesUp = ++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW;
      if (givesUp) this.#left = 0;
      if (givesUp || group.length === 1) {
        this.failure = messageOf(error);
        return [];
      }
      const half = Math.ceil(group.length / 2);
      return [...(await this.#ask(group.slice(0, half))), ...(await this.#ask(group.slice(half)))];
    }
  }
}
