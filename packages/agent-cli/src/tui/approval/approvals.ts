import type { ApprovalAnswer, ApprovalRequest } from "@haru/agent-sdk";
import type { Key } from "../input/keys.ts";
import { type Dialog, openDialog, stepDialog } from "./dialog.ts";

/** Nobody can have read a request sooner than this. */
const OPENING_MS = 250;
const TYPING_PAUSE_MS = 1_000;

export interface ApprovalsHost {
  hasDraft(): boolean;
  acceptEdits(): void;
  changed(): void;
}

/** Holds a request until it is answered. Its dialog opens only during a pause in typing. */
export class Approvals {
  dialog: Dialog | undefined;
  #pending: { request: ApprovalRequest; finish(answer: ApprovalAnswer): void } | undefined;
  #typedAt = Number.NEGATIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;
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
        clearTimeout(this.#timer);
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
    const step = this.dialog && stepDialog(this.dialog, key);
    if (step?.type === "open") this.dialog = step.dialog;
    if (step?.type === "answered") {
      if (step.acceptEdits) this.#host.acceptEdits();
      this.#pending?.finish(step.answer);
    }
    return step !== undefined && step.type !== "ignored";
  }

  /** Called for each key that went to the draft. */
  noteTyping(): void {
    this.#typedAt = performance.now();
    this.#openAfterPause();
  }

  #openAfterPause(): void {
    if (!this.#pending) return;
    const { request } = this.#pending;
    const delay = Math.max(OPENING_MS, this.#typedAt + TYPING_PAUSE_MS - performance.now());
    this.dialog = undefined;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.dialog = openDialog(request, this.#host.hasDraft());
      this.#host.changed();
    }, delay);
  }
}
