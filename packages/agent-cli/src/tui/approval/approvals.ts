import type { ApprovalAnswer, ApprovalRequest } from "@haru/agent-sdk";
import type { Key } from "../input/keys.ts";
import { TypingPause } from "../input/typing-pause.ts";
import { type Dialog, type DialogStep, openDialog, stepDialog } from "./dialog.ts";

/** A letter that approves may also begin a sentence, which the next key shows. */
const HOLD_MS = 450;

export interface ApprovalsHost {
  typeInDraft(key: Key): void;
  hasDraft(): boolean;
  acceptEdits(): void;
  changed(): void;
}

/** Holds a request until it is answered. Its dialog opens only during a pause in typing. */
export class Approvals {
  dialog: Dialog | undefined;
  #pending: { request: ApprovalRequest; finish(answer: ApprovalAnswer): void } | undefined;
  #held: { key: Key; step: DialogStep; timer: NodeJS.Timeout } | undefined;
  readonly #pause = new TypingPause();
  readonly #host: ApprovalsHost;

  constructor(host: ApprovalsHost) {
    this.#host = host;
  }

  get isPending(): boolean {
    return this.#pending !== undefined;
  }

  ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
    if (signal.aborted) return Promise.resolve({ allow: false });
    return new Promise((resolve) => {
      const withdraw = (): void => finish({ allow: false });
      const finish = (answer: ApprovalAnswer): void => {
        signal.removeEventListener("abort", withdraw);
        this.#pause.cancel();
        this.#release();
        this.#pending = this.dialog = undefined;
        resolve(answer);
        this.#host.changed();
      };
      signal.addEventListener("abort", withdraw);
      this.#pending = { request, finish };
      this.#openAfterPause();
    });
  }

  /** Returns whether the dialog took the key. */
  press(key: Key): boolean {
    const held = this.#release();
    if (held && key.name === "enter") return this.#take(held.step);
    if (held && key.name !== "escape") this.#host.typeInDraft(held.key);

    const step = this.dialog && stepDialog(this.dialog, key);
    if (key.name !== "text" || step?.type !== "answered" || !step.answer.allow) return this.#take(step);
    this.#held = { key, step, timer: setTimeout(() => this.#take(step), HOLD_MS) };
    return true;
  }

  #release(): { key: Key; step: DialogStep } | undefined {
    const held = this.#held;
    clearTimeout(held?.timer);
    this.#held = undefined;
    return held;
  }

  #take(step: DialogStep | undefined): boolean {
    if (step?.type === "open") this.dialog = step.dialog;
    if (step?.type === "answered") {
      if (step.acceptEdits) this.#host.acceptEdits();
      this.#pending?.finish(step.answer);
    }
    return step !== undefined && step.type !== "ignored";
  }

  /** Called for each key that went to the draft. */
  noteTyping(): void {
    this.#pause.noteTyping();
    this.#openAfterPause();
  }

  #openAfterPause(): void {
    if (!this.#pending) return;
    const { request } = this.#pending;
    this.dialog = undefined;
    this.#pause.wait(() => {
      this.dialog = openDialog(request, this.#host.hasDraft());
      this.#host.changed();
    });
  }
}
