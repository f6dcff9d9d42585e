import type { Receiver } from "../channels/types.ts";
import { Chat, conclude } from "./chat.ts";
import { messagesThatAre, receive } from "./inbox.ts";
import { recoveredReply } from "./recovery.ts";
import type { Service } from "./service.ts";
import type { Address } from "./store.ts";
import type { Converse } from "./types.ts";

/** Leads each message to its chat. */
export class Conversations {
  readonly #service: Service;
  readonly #chats = new Map<string, Chat>();
  readonly #caughtUp = new Set<string>();

  constructor(service: Service) {
    this.#service = service;
  }

  /** Answers for the turns that the last run left open. */
  recover(): void {
    for (const message of messagesThatAre(this.#service.store, "begun")) {
      conclude(this.#service, message, recoveredReply(this.#service, message));
      this.#service.log(`${message.channel}: message ${message.seq} was cut off by the last run, and is not run again`);
    }
  }

  /** The first time, it also starts on the channel's messages that the last run stored and did not begin. */
  receiverFor(channel: string): Receiver {
    const { store, log, flush } = this.#service;
    const left = this.#caughtUp.has(channel) ? [] : messagesThatAre(store, "waiting");
    this.#caughtUp.add(channel);
    for (const message of left) if (message.channel === channel) this.#chatAt(message).accept(message);
    return {
      message: async (incoming) => {
        const message = receive(store, channel, incoming);
        if (!message) return;
        this.#chatAt(message).accept(message);
        // The service can be reached again.
        void flush(channel);
      },
      press: (chat, data) => this.#chatAt({ channel, chat }).questions.press(data),
      log: (line) => log(line.toLowerCase().startsWith(channel) ? line : `${channel}: ${line}`),
    };
  }

  readonly converse: Converse = (turn) => this.#chatAt(turn).converse(turn);

  async idle(): Promise<void> {
    await Promise.all([...this.#chats.values()].map((chat) => chat.idle()));
  }

  #chatAt({ channel, chat }: Address): Chat {
    const key = `${channel} ${chat}`;
    const found = this.#chats.get(key) ?? new Chat(this.#service, { channel, chat });
    this.#chats.set(key, found);
    return found;
  }
}
