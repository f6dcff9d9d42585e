import type { AgentEvent } from "@haru/agent-core";

type Step = IteratorResult<AgentEvent, undefined>;

const DONE: Step = { done: true, value: undefined };

/** Holds events until a `for await` loop takes them, so that a slow loop never holds up a turn. */
export class EventQueue implements AsyncIterableIterator<AgentEvent> {
  readonly #onLeave: () => void;
  readonly #takers: ((step: Step) => void)[] = [];
  #arrived: AgentEvent[] = [];
  /** The oldest is last, so that taking one moves no others. */
  #due: AgentEvent[] = [];
  #hasEnded = false;

  constructor(onLeave: () => void = () => {}) {
    this.#onLeave = onLeave;
  }

  push(event: AgentEvent): void {
    if (this.#hasEnded) return;
    const take = this.#takers.shift();
    if (take) take({ done: false, value: event });
    else this.#arrived.push(event);
  }

  /** What is already held is still given out. */
  end(): void {
    this.#hasEnded = true;
    for (const take of this.#takers.splice(0)) take(DONE);
  }

  async next(): Promise<Step> {
    if (this.#due.length === 0) this.#due = this.#arrived.splice(0).reverse();
    const value = this.#due.pop();
    if (value) return { done: false, value };
    return this.#hasEnded ? DONE : new Promise((take) => this.#takers.push(take));
  }

  async return(): Promise<Step> {
    [this.#arrived, this.#due] = [[], []];
    this.end();
    this.#onLeave();
    return DONE;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}
