import { type AgentEvent, messageOf } from "@haru/agent-core";

export type Listener = (event: AgentEvent) => void;

/** Keeps notices until somebody listens, since a session has things to say before its front end exists. */
export class Listeners {
  readonly #listeners = new Set<Listener>();
  readonly #failed = new WeakSet<Listener>();
  readonly #unheard: AgentEvent[] = [];

  add(listener: Listener): () => void {
    this.#listeners.add(listener);
    for (const event of this.#unheard.splice(0)) this.#tell(listener, event);
    return () => this.#listeners.delete(listener);
  }

  emit(event: AgentEvent): void {
    if (this.#listeners.size === 0 && event.type === "notice") this.#unheard.push(event);
    for (const listener of this.#listeners) this.#tell(listener, event);
  }

  #tell(listener: Listener, event: AgentEvent): void {
    try {
      const returned: unknown = listener(event);
      if (returned instanceof Promise) returned.catch((error: unknown) => this.#report(listener, error));
    } catch (error) {
      this.#report(listener, error);
    }
  }

  /** Once for each listener, since it may fail on the notice too. The others first hear the event that it failed on. */
  #report(listener: Listener, error: unknown): void {
    if (this.#failed.has(listener)) return;
    this.#failed.add(listener);
    queueMicrotask(() => this.emit({ type: "notice", text: `An event listener failed: ${messageOf(error)}` }));
  }
}
