import { randomUUID } from "node:crypto";
import { type JsonObject, objectOf } from "@haru/agent-sdk";

/** The control requests that haru has put to its host. None outlasts the host's input. */
export class Requests {
  readonly #write: (message: object) => void;
  readonly #open = new Map<string, PromiseWithResolvers<JsonObject>>();
  #closed: Error | undefined;

  constructor(write: (message: object) => void) {
    this.#write = write;
  }

  async ask(request: JsonObject, signal?: AbortSignal): Promise<JsonObject> {
    if (this.#closed) throw this.#closed;
    signal?.throwIfAborted();
    const id = randomUUID();
    const answer = Promise.withResolvers<JsonObject>();
    const withdraw = (): void => {
      this.#write({ type: "control_cancel_request", request_id: id });
      answer.reject(signal?.reason);
    };
    this.#open.set(id, answer);
    signal?.addEventListener("abort", withdraw);
    this.#write({ type: "control_request", request_id: id, request });
    try {
      return await answer.promise;
    } finally {
      this.#open.delete(id);
      signal?.removeEventListener("abort", withdraw);
    }
  }

  /** An answer to a request that was withdrawn is dropped. */
  settle(id: string, { subtype, response, error }: JsonObject): void {
    const answer = this.#open.get(id);
    if (subtype === "success") answer?.resolve(objectOf(response));
    else answer?.reject(new Error(typeof error === "string" ? error : "the host gave an error"));
  }

  failOpen(reason: string): void {
    for (const answer of this.#open.values()) answer.reject(new Error(reason));
  }

  close(): void {
    this.#closed = new Error("the host has closed haru's input");
    this.failOpen(this.#closed.message);
  }
}
