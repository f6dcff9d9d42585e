import { messageOf } from "@haru/agent-sdk";
import { type Channel, SendError } from "../channels/types.ts";
import { DAY_MS } from "../dates/calendar.ts";
import { showOnDesktop } from "../programs/desktop.ts";
import { addUntold } from "./chats.ts";
import { logMessage, messageLogOf } from "./message-log.ts";
import { type Stored, saveProgress, settle, waitingLetters } from "./outbox.ts";
import type { Service } from "./service.ts";

const DESKTOP = "desktop";
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [1000, 300_000];
const PATIENCE_MS = 3 * DAY_MS;

/** One channel's letters go in order, and never hold up another's. */
interface Lane {
  work?: Promise<void>;
  rest?: NodeJS.Timeout;
  failures: number;
}

/** Sends what is in the outbox. */
export class Courier {
  readonly #service: Service;
  readonly #lanes = new Map<string, Lane>();
  readonly #closed = new AbortController();

  constructor(service: Service) {
    this.#service = service;
  }

  /** Starts on whatever is waiting, but for channels that are resting after a failure. */
  wake(): void {
    if (this.#closed.signal.aborted) return;
    for (const name of new Set(waitingLetters(this.#service.store).map((letter) => this.#routeOf(letter)))) {
      const lane = this.#lanes.get(name) ?? { failures: 0 };
      this.#lanes.set(name, lane);
      if (lane.work || lane.rest) continue;
      lane.work = this.#drain(name, lane).finally(() => {
        lane.work = undefined;
        this.wake();
      });
    }
  }

  /** Tries a channel now, even if it is resting, and waits for the outcome. */
  async flush(name: string): Promise<void> {
    const lane = this.#lanes.get(name);
    clearTimeout(lane?.rest);
    if (lane) lane.rest = undefined;
    this.wake();
    await this.#lanes.get(name)?.work;
  }

  /** Gives what is on its way a moment to arrive. The rest waits for the next start. */
  async close(graceMs: number): Promise<void> {
    const timer = setTimeout(() => this.#closed.abort(), graceMs);
    this.wake();
    await Promise.all([...this.#lanes.values()].map(({ work }) => work));
    clearTimeout(timer);
    this.#closed.abort();
    await Promise.all([...this.#lanes.values()].map(({ work }) => work));
    for (const { rest } of this.#lanes.values()) clearTimeout(rest);
  }

  #routeOf({ channel }: Stored): string {
    return channel ?? this.#service.channels.keys().next().value ?? DESKTOP;
  }

  async #drain(name: string, lane: Lane): Promise<void> {
    const { store, log } = this.#service;
    // Whoever posted may be in the middle of a transaction.
    await Promise.resolve();
    try {
      while (!this.#closed.signal.aborted) {
        const letter = waitingLetters(store).find((each) => this.#routeOf(each) === name);
        if (!letter) return;
        await (name === DESKTOP ? this.#showHere(letter) : this.#deliver(letter, name));
        lane.failures = 0;
      }
    } catch (error) {
      const waitMs = Math.min(FIRST_WAIT_MS * 2 ** lane.failures++, LONGEST_WAIT_MS) * (1 + Math.random() / 4);
      log(`${name}: could not send, and tries again in ${Math.round(waitMs / 1000)} s: ${messageOf(error)}`);
      lane.rest = setTimeout(() => void this.flush(name), waitMs);
    }
  }

  /** Throws if it is worth trying again. */
  async #deliver(letter: Stored, name: string): Promise<void> {
    const { store, channels, log } = this.#service;
    const channel = channels.get(name);
    let pieces: string[];
    try {
      if (!channel) throw new SendError("refused", `${name} is not connected.`);
      letter.chat ??= await channel.ownerChat(this.#closed.signal);
      letter.channel = name;
      pieces = channel.split(letter.text, letter.format);
      if (letter.kind === "alert") letter.begun = letter.confirmed;
      for (const text of pieces.slice(letter.begun)) await this.#sendPiece(letter, channel, letter.chat, text);
    } catch (error) {
      letter.detail = messageOf(error);
      const isRefused = error instanceof SendError && error.kind === "refused";
      if (isRefused || Date.now() - letter.time > PATIENCE_MS) return this.#giveUp(letter, name);
      saveProgress(store, letter);
      throw error;
    }

    const { key, kind, text, chat, confirmed, hasOutsideText } = letter;
    const status = confirmed >= pieces.length ? "sent" : "unknown";
    store.atomically(() => {
      settle(store, { ...letter, detail: status === "sent" ? null : "It was cut off while being sent." }, status);
      if (kind === "delivery") addUntold(store, { channel: name, chat }, text, hasOutsideText === 1);
      if (status === "sent") return;
      const doubt = this.#service.say(
        "A message may not have reached you in full. /again sends it again.",
        "메시지가 다 전달되지 않았을 수 있습니다. /again 으로 다시 받을 수 있습니다.",
      );
      this.#alert(letter, doubt, { channel: name, chat });
    });
    log(`${name}: ${kind === "reply" ? kind : key}: ${status}`);
  }

  /** A piece is counted before it goes, so that one that a crash cuts off is not sent twice. */
  async #sendPiece(letter: Stored, channel: Channel, chat: string, text: string): Promise<void> {
    const { store } = this.#service;
    const { signal } = this.#closed;
    signal.throwIfAborted();
    const key = `${letter.key}/${letter.time}/${letter.begun++}`;
    saveProgress(store, letter);
    try {
      await channel.send(chat, { text, format: letter.format, key }, signal);
      letter.confirmed++;
    } catch (error) {
      const isUnsent = error instanceof SendError && error.kind !== "unknown";
      if (isUnsent || letter.kind === "alert") {
        letter.begun--;
        throw error;
      }
    }
    saveProgress(store, letter);
  }

  /** A letter that named no channel goes on to the next, and in the end to the desktop. */
  #giveUp(letter: Stored, name: string): void {
    const { store, channels, log, say } = this.#service;
    log(`${name}: gave up on ${letter.kind === "reply" ? "a reply" : letter.key}: ${letter.detail}`);
    if (letter.wanted === null) {
      const names = [...channels.keys()];
      const channel = names[names.indexOf(name) + 1] ?? DESKTOP;
      saveProgress(store, { ...letter, channel, chat: null, begun: 0, confirmed: 0 });
      return;
    }
    store.atomically(() => {
      settle(store, letter, "failed");
      const text = say(
        `A message could not be sent to ${name}: ${letter.detail}\nOnce that is mended, /again in the chat sends it.`,
        `${name}에 메시지를 보내지 못했습니다: ${letter.detail}\n해결한 뒤 채팅에서 /again 으로 다시 받을 수 있습니다.`,
      );
      if (letter.kind !== "alert") this.#alert(letter, text);
    });
  }

  #alert({ key, time }: Stored, text: string, address = {}): void {
    const letter = { key: `about ${key}/${time}`, text, hasOutsideText: false };
    this.#service.send({ ...letter, ...address, kind: "alert", format: "plain" });
  }

  /** The service's own log may be read by others, so with no desktop the text goes to a private file. */
  async #showHere(letter: Stored): Promise<void> {
    const { env, store, log } = this.#service;
    const isShown = await showOnDesktop({ body: letter.text }, env);
    // A notification shows only a few lines, and not for long.
    logMessage(store, letter.text);
    const detail = [letter.detail, !isShown && "It is in serve/messages.log."].filter(Boolean).join(" ") || null;
    settle(store, { ...letter, channel: isShown ? DESKTOP : "log", detail }, "sent");
    log(`${letter.key}: ${isShown ? "shown on the desktop, and " : ""}written to ${messageLogOf(store)}`);
  }
}
