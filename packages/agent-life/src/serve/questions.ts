import { randomUUID } from "node:crypto";
import {
  type ApprovalAnswer,
  type ApprovalRequest,
  headOf,
  messageOf,
  type OpenQuestion,
  oneAtATime,
  type Question,
  reveal,
} from "@haru/agent-sdk";
import { describeProposal } from "./proposal.ts";
import type { Service } from "./service.ts";
import type { Address } from "./store.ts";

const LIFETIME_MS = 600_000;
const MAX_PIECES = 12;
/** Discord's limit, less the one to back out. */
const MAX_OPTIONS = 24;
const LABEL_LENGTH = 40;

/** The index of a button, what the user typed, or nothing. */
type Answer = number | string | undefined;

interface Asking {
  text: string;
  labels: string[];
  takesText?: boolean;
}

interface Open {
  /** Random and kept only here, so that no button works twice, in another chat or after a restart. */
  id: string;
  buttons: number;
  takesText: boolean;
  deadline: number;
  settle(answer: Answer): void;
}

/** Puts one chat's questions to the user, one at a time. Whatever goes wrong, the answer is no. */
export class Questions {
  readonly #service: Service;
  readonly #address: Address;
  readonly #notice: (text: string) => void;
  readonly #inTurn = oneAtATime();
  #open: Open | undefined;

  constructor(service: Service, address: Address, notice: (text: string) => void) {
    this.#service = service;
    this.#address = address;
    this.#notice = notice;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  /** False if the button is not one of the open question's. */
  press(data: string): boolean {
    const index = Number(/:(\d+)$/.exec(data)?.[1]);
    const open = this.#open;
    return open !== undefined && data === `${open.id}:${index}` && index < open.buttons && this.#answer(open, index);
  }

  /** False unless the open question can be answered in words. */
  type(text: string): boolean {
    return this.#open?.takesText === true && this.#answer(this.#open, text);
  }

  async approve(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
    const { say } = this.#service;
    const labels = [say("Yes", "예"), say("No", "아니요"), ...(request.always?.length ? [say("Always", "항상")] : [])];
    const text = `${describeProposal(request, say)}\n\n${say("Allow this?", "허용할까요?")}`;
    const answer = await this.#put({ text, labels }, signal);
    return answer === 0 || answer === 2 ? { allow: true, always: answer === 2 } : { allow: false };
  }

  async choose(question: Question, signal: AbortSignal): Promise<number | undefined> {
    const asking = this.#askingOf(question);
    const answer = await this.#put(asking, signal);
    return typeof answer === "number" && answer < asking.labels.length - 1 ? answer : undefined;
  }

  async ask(question: OpenQuestion, signal: AbortSignal): Promise<string[] | undefined> {
    const { say } = this.#service;
    if (question.isSecret) {
      this.#notice(
        say(
          "That needs a secret, which does not belong in a chat. Do it in the terminal.",
          "비밀 값이 필요한 일입니다. 채팅에 보내지 말고 터미널에서 해 주세요.",
        ),
      );
      return undefined;
    }
    const { options, multiple } = question;
    const { text, labels } = this.#askingOf(question);
    const how = multiple
      ? say(
          "Press one, or type several numbers or your own answer.",
          "하나를 누르거나, 번호 여러 개 또는 답을 입력하세요.",
        )
      : say("You can type your answer.", "답을 직접 입력해도 됩니다.");
    const answer = await this.#put({ text: `${text}\n\n${how}`, labels, takesText: true }, signal);
    if (answer === undefined || answer === labels.length - 1) return undefined;
    const numbers = typeof answer === "number" ? [answer + 1] : answer.split(/[\s,]+/).map(Number);
    const chosen = numbers.flatMap((number) => options[number - 1]?.label ?? []);
    // A typed number may be the answer itself, unless numbers were asked for.
    const isChoice = typeof answer === "number" || (multiple && chosen.length === numbers.length);
    return isChoice ? [...new Set(chosen)] : [String(answer)];
  }

  #askingOf({ title, details = [], options }: Question): Asking {
    const { say } = this.#service;
    const offered = options.slice(0, MAX_OPTIONS);
    const lines = offered.map(({ label, hint }, index) => `${index + 1}. ${label}${hint ? ` (${hint})` : ""}`);
    const left = options.length - offered.length;
    if (left > 0) lines.push(say(`${left} more do not fit here.`, `나머지 ${left}개는 여기에 표시할 수 없습니다.`));
    const labels = offered.map(({ label }, index) =>
      headOf(`${index + 1}. ${reveal(label).replace(/\s+/g, " ")}`, LABEL_LENGTH),
    );
    const text = [title, details.join("\n"), lines.join("\n")].filter(Boolean).join("\n\n");
    return { text, labels: [...labels, say("Cancel", "취소")] };
  }

  /** Timers stand still while a laptop sleeps, so the clock has the last word. */
  #answer(open: Open, answer: Answer): boolean {
    const isInTime = Date.now() < open.deadline;
    this.#open = undefined;
    open.settle(isInTime ? answer : undefined);
    return isInTime;
  }

  #put(asking: Asking, signal: AbortSignal): Promise<Answer> {
    const { say, log } = this.#service;
    return this.#inTurn(() => this.#show(asking, signal)).catch((error: unknown) => {
      if (signal.aborted) return undefined;
      log(`${this.#address.channel}: a question could not be sent: ${messageOf(error)}`);
      this.#notice(
        say("A question could not be sent in full, so it counts as no.", "질문을 다 보내지 못해 거절로 처리했습니다."),
      );
      return undefined;
    });
  }

  /** Not through the outbox: a question that came late, or in part, must not be answered. */
  async #show({ text, labels, takesText = false }: Asking, signal: AbortSignal): Promise<Answer> {
    const { channels, say, flush } = this.#service;
    const { chat, channel: name } = this.#address;
    await flush(name);
    signal.throwIfAborted();
    const channel = channels.get(name);
    if (!channel) throw new Error("It is no longer connected.");
    const pieces = channel.split(reveal(text), "plain");
    if (pieces.length > MAX_PIECES) {
      this.#notice(
        say(
          "What needs your answer is too long to show here, so it counts as no. Go on in the terminal: haru -r",
          "확인할 내용이 너무 길어 거절로 처리했습니다. 터미널에서 이어 가세요: haru -r",
        ),
      );
      return undefined;
    }

    const id = randomUUID();
    const last = pieces.pop() ?? "";
    for (const [index, text] of pieces.entries())
      await channel.send(chat, { text, format: "plain", key: `${id}/${index}` }, signal);
    const buttons = labels.map((label, index) => ({ label, data: `${id}:${index}` }));
    const { promise, resolve: settle } = Promise.withResolvers<Answer>();
    const giveUp = (): void => settle(undefined);
    const timer = setTimeout(giveUp, LIFETIME_MS);
    signal.addEventListener("abort", giveUp);
    // A press can overtake the service's word that the message was sent.
    this.#open = { id, buttons: buttons.length, takesText, deadline: Date.now() + LIFETIME_MS, settle };
    try {
      const messageId = await channel.send(chat, { text: last, format: "plain", buttons, key: id }, signal);
      const answer = await promise;
      this.#open = undefined;
      void channel.removeButtons(chat, messageId);
      if (answer === undefined && !signal.aborted) {
        this.#notice(
          say("There was no answer in 10 minutes, so it counts as no.", "10분 동안 답이 없어 거절로 처리했습니다."),
        );
      }
      return answer;
    } finally {
      this.#open = undefined;
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    }
  }
}
