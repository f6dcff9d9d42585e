import type { Question } from "@haru/agent-sdk";
import type { Key } from "../input/keys.ts";
import { TypingPause } from "../input/typing-pause.ts";
import { openPicker, type Picker, stepPicker } from "./picker.ts";

/** Holds one of haru's own questions until it is answered. */
export class Questions {
  picker: Picker | undefined;
  #pending: { question: Question; finish(answer: number | undefined): void } | undefined;
  readonly #pause = new TypingPause();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get isPending(): boolean {
    return this.#pending !== undefined;
  }

  /** A question that the user does not expect opens only during a pause in typing. */
  ask(question: Question, isExpected: boolean, signal?: AbortSignal): Promise<number | undefined> {
    if (signal?.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const withdraw = (): void => finish(undefined);
      const finish = (answer: number | undefined): void => {
        signal?.removeEventListener("abort", withdraw);
        this.#pause.cancel();
        this.#pending = this.picker = undefined;
        resolve(answer);
        this.#changed();
      };
      signal?.addEventListener("abort", withdraw);
      this.#pending = { question, finish };
      if (isExpected) this.picker = openPicker(question, true);
      else this.#openAfterPause();
      this.#changed();
    });
  }

  /** Returns whether the picker took the key. */
  press(key: Key): boolean {
    const step = this.picker && stepPicker(this.picker, key);
    if (step?.type === "open") this.picker = step.picker;
    if (step?.type === "answered") this.#pending?.finish(step.answer);
    return step !== undefined && step.type !== "ignored";
  }

  /** Called for each key that went to the draft. */
  noteTyping(): void {
    this.#pause.noteTyping();
    this.#openAfterPause();
  }

  #openAfterPause(): void {
    if (!this.#pending) return;
    const { question } = this.#pending;
    this.picker = undefined;
    this.#pause.wait(() => {
      this.picker = openPicker(question, false);
      this.#changed();
    });
  }
}
