import type { AgentEvent } from "@haru/agent-core";

type Listener = (event: AgentEvent) => void;

/** Keeps notices until somebody listens, since a session has things to say before its front end exists. */
export class Listeners {
  readonly #listeners = new Set<Listener>();
  readonly #unheard: AgentEvent[] = [];

  add(listener: Listener): () => void {
    this.#listeners.add(listener);
    for (const event of this.#unheard.splice(0)) listener(event);
    return () => this.#listeners.delete(listener);
  }

  emit(event: AgentEvent): void {
    if (this.#listeners.size === 0 && event.type === "notice") this.#unheard.push(event);
    for (const listener of this.#listeners) listener(event);
  }
}
