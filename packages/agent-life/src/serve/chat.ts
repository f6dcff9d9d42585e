import { randomUUID } from "node:crypto";
import { messageOf, oneAtATime } from "@haru/agent-sdk";
import { DAY_MS } from "../dates/calendar.ts";
import { markBegun, markDone, type Received } from "./inbox.ts";
import { Questions } from "./questions.ts";
import { recoveredReply } from "./recovery.ts";
import { plainReply, type Reply, type Service } from "./service.ts";
import type { Address } from "./store.ts";
import { commandIn, excerptOf, type Said } from "./talk.ts";
import type { ChatTurn, Converse } from "./types.ts";
import type { Calls } from "./worker/protocol.ts";
import { CutOff, type Handlers, runApart } from "./worker/run-apart.ts";

const TYPING_MS = 4500;

/** The reply is stored in the same step that finishes the message, so neither can be lost without the other. */
export function conclude(service: Service, message: Received, { parts }: Pick<Reply, "parts">): void {
  const { seq, channel, chat } = message;
  service.store.atomically(() => {
    markDone(service.store, message);
    for (const [index, part] of parts.entries()) {
      service.send({ ...part, key: `reply ${seq}.${index}`, kind: "reply", channel, chat, hasOutsideText: false });
    }
  });
}

/** One chat, whose messages take their turns in order. */
export class Chat {
  readonly questions: Questions;
  readonly #service: Service;
  readonly #address: Address;
  readonly #inTurn = oneAtATime();
  #known: string[] = [];
  /** What `/stop` stops: the running turn, and then those that wait. */
  readonly #unfinished = new Set<AbortController>();

  constructor(service: Service, address: Address) {
    this.#service = service;
    this.#address = address;
    this.questions = new Questions(service, address, this.#notice);
  }

  /** Takes a message that has been stored. */
  accept(message: Received): void {
    const { say, log } = this.#service;
    const text = message.text.trim();
    const command = commandIn(text);
    if (command?.name === "stop") {
      conclude(this.#service, message, { parts: this.#stop().parts });
      return;
    }
    if (text && !command && this.questions.type(text)) {
      conclude(this.#service, message, { parts: [] });
      return;
    }
    if (this.questions.isOpen) {
      this.#notice(
        say(
          "That will wait its turn. First press a button above, or send /stop.",
          "이 메시지는 차례를 기다립니다. 먼저 위의 버튼을 누르거나 /stop 을 보내세요.",
        ),
      );
    }
    this.#queue((signal) => this.#answer(message, signal)).catch((error: unknown) =>
      log(`${this.#address.channel}: message ${message.seq} is left for the next start: ${messageOf(error)}`),
    );
  }

  async converse({ text, style, signal: given }: ChatTurn): ReturnType<Converse> {
    const notices: Reply["parts"] = [];
    const notice = (said: string): unknown => notices.push({ text: said, format: "plain" });
    const { parts } =
      commandIn(text)?.name === "stop"
        ? this.#stop()
        : await this.#queue((signal) => this.#run({ text, style }, { notice }, AbortSignal.any([signal, given])));
    return [...notices, ...parts];
  }

  /** Resolves once every message so far has had its turn. */
  idle(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  readonly #notice = (text: string): void => {
    const letter = { key: `notice ${randomUUID()}`, text, hasOutsideText: false };
    this.#service.send({ ...letter, ...this.#address, kind: "reply", format: "plain" });
  };

  #queue<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.#unfinished.add(controller);
    return this.#inTurn(() => work(AbortSignal.any([controller.signal, this.#service.signal]))).finally(() =>
      this.#unfinished.delete(controller),
    );
  }

  /** Each message that it stops says so itself. */
  #stop(): Reply {
    if (this.#unfinished.size === 0)
      return plainReply(this.#service.say("Nothing is running.", "실행 중인 일이 없습니다."));
    for (const controller of this.#unfinished) controller.abort();
    return { parts: [], end: "completed" };
  }

  async #answer(message: Received, signal: AbortSignal): Promise<void> {
    const { store, channels, say, signal: stopping } = this.#service;
    const { channel, chat } = this.#address;
    if (stopping.aborted) return;
    const excerpt = excerptOf(message.text);
    if (Date.now() - message.time > DAY_MS) {
      const tooOld = say(
        `Not run, because it waited over a day: “${excerpt}”`,
        `하루 넘게 지나 실행하지 않았습니다: “${excerpt}”`,
      );
      return conclude(this.#service, message, plainReply(tooOld));
    }

    const showTyping = (): void =>
      void (this.questions.isOpen || signal.aborted || channels.get(channel)?.showTyping(chat));
    const typing = setInterval(showTyping, TYPING_MS);
    showTyping();
    let hasBegun = false;
    const { questions } = this;
    const handlers: Handlers = {
      notice: this.#notice,
      begin({ session, firstEntry }) {
        markBegun(store, message, session, firstEntry);
        hasBegun = true;
      },
      approve: (request, stop) => questions.approve(request, stop),
      choose: (question, stop) => questions.choose(question, stop),
      ask: (question, stop) => questions.ask(question, stop),
    };
    const { text, quoted, unreadable } = message;
    const reply = await this.#run({ text, quoted, unreadable }, handlers, signal);
    clearInterval(typing);
    if (stopping.aborted && reply.end === "interrupted") {
      if (!hasBegun) return;
      const stopped = say(
        `haru serve was stopped in the middle of “${excerpt}”. It will not be run again by itself.`,
        `“${excerpt}” 처리 중에 haru serve가 종료되었습니다. 자동으로 다시 실행하지 않습니다.`,
      );
      reply.parts.push({ text: stopped, format: "plain" });
    }
    conclude(this.#service, message, reply);
    // The turn may have queued letters itself, as `/again` does.
    void this.#service.flush(channel);
  }

  /** Never throws. */
  async #run(said: Omit<Said, "address">, given: Handlers, signal: AbortSignal): Promise<Reply> {
    const { say, log } = this.#service;
    const started = performance.now();
    let reply: Reply;
    let begun: Calls["begin"] | undefined;
    const begin: Handlers["begin"] = (where) => {
      given.begin?.(where, signal);
      begun = where;
    };
    try {
      const job = { said: { ...said, address: this.#address }, canAsk: "approve" in given, known: this.#known };
      const result = await runApart(this.#service, { kind: "turn", ...job }, { ...given, begin, log }, signal);
      [reply, this.#known] = [result.reply, result.known];
    } catch (error) {
      const excerpt = excerptOf(said.text);
      if (error instanceof CutOff && begun) reply = recoveredReply(this.#service, { ...begun, text: said.text });
      else if (!signal.aborted) reply = plainReply(messageOf(error), "failed");
      else reply = plainReply(say(`Not run: “${excerpt}”`, `실행하지 않았습니다: “${excerpt}”`), "interrupted");
    }
    log(`${this.#address.channel}: turn ${reply.end}, after ${((performance.now() - started) / 1000).toFixed(1)} s`);
    return reply;
  }
}
