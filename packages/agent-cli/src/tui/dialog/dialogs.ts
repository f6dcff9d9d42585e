import type { Approver, OpenQuestion, Question } from "@haru/agent-sdk";
import { type Approval, openApproval, REFUSED, stepApproval } from "../approval/approval.ts";
import type { Key } from "../input/keys.ts";
import { ENGLISH, type Say } from "../language/say.ts";
import { openPicker, type Picker, stepPicker } from "../picker/picker.ts";
import { type Form, openForm, stepForm } from "./form.ts";
import { MAX_NUMBERED, type Step } from "./step.ts";

export type OpenDialog = Approval | Picker | Form;

export interface DialogsState {
  /** Set for as long as something awaits an answer, whether or not its dialog is open yet. */
  waiting?: "approval" | "question";
  open?: OpenDialog;
}

export interface DialogsHost {
  typeInDraft(key: Key): void;
  hasDraft(): boolean;
  acceptEdits(): void;
  changed(): void;
  /** Lets a filter match options as they are shown. */
  say?: Say;
}

/** A dialog, with what each key would do to it. An answer takes effect only when it is called. */
interface Shown {
  dialog: OpenDialog;
  step(key: Key): Step<Shown, () => void>;
}

interface Request {
  waiting: "approval" | "question";
  isExpected: boolean;
  open(): Shown;
}

/** Nobody can have read a question sooner than this. */
const OPENING_MS = 250;
const TYPING_PAUSE_MS = 1_000;
/** A key that answers may also begin a sentence, which the next key shows. */
const HOLD_MS = 450;

const NOT_TYPED = ["mouse", "focus", "blur", "report"];
const SCREEN_KEYS = ["ctrl+c", "ctrl+o", "ctrl+t", "ctrl+l", "ctrl+z", "shift+tab"];

/** Puts requests to the user one at a time. One that is not expected opens only during a pause in typing. */
export class Dialogs {
  state: DialogsState = {};
  readonly #host: DialogsHost;
  readonly #queue: Request[] = [];
  #shown: Shown | undefined;
  #held: { key: Key; take(): void } | undefined;
  /** Opens the dialog, or takes the held key. */
  #timer: NodeJS.Timeout | undefined;
  #typedAt = Number.NEGATIVE_INFINITY;

  constructor(host: DialogsHost) {
    this.#host = host;
  }

  readonly approve: Approver = async (request, signal) => {
    const open = (): Approval => openApproval(request, this.#host.hasDraft());
    const { answer, acceptsEdits } = (await this.#put("approval", open, stepApproval, false, signal)) ?? REFUSED;
    if (acceptsEdits) this.#host.acceptEdits();
    return answer;
  };

  choose(question: Question, signal: AbortSignal, isExpected: boolean): Promise<number | undefined> {
    const open = (isAwaited: boolean): Picker => openPicker(question, isAwaited, this.#host.say ?? ENGLISH);
    return this.#put("question", open, stepPicker, isExpected, signal);
  }

  ask(question: OpenQuestion, signal: AbortSignal, isExpected: boolean): Promise<string[] | undefined> {
    return this.#put("question", (isAwaited) => openForm(question, isAwaited), stepForm, isExpected, signal);
  }

  /** Returns whether a dialog took the key. */
  press(key: Key): boolean {
    if (NOT_TYPED.includes(key.name)) return false;
    if (this.#settleHeld(key)) return true;
    const shown = this.#shown;
    if (!shown || isForScreen(key, shown.dialog)) return false;
    const step = shown.step(key);
    if (step.type === "ignored") return false;
    const take = step.type === "open" ? (): void => this.#show(step.state) : step.answer;
    const mayBeDraft = !this.#queue[0]?.isExpected && (step.type === "answered" || !isInUse(shown.dialog));
    if (key.name === "text" && mayBeDraft) {
      this.#held = { key, take };
      this.#timer = setTimeout(take, HOLD_MS);
    } else take();
    return true;
  }

  /** Called for each key that went to the draft. */
  noteTyping(): void {
    this.#typedAt = performance.now();
    if (this.#queue[0]?.isExpected === false) this.#openNext();
  }

  /** Returns whether `key` confirmed the held one. Anything but Esc otherwise shows that it was meant for the draft. */
  #settleHeld(key: Key): boolean {
    const held = this.#held;
    if (!held) return false;
    this.#stopTimer();
    // An input method gives up its letter only with the next key, so there Enter is part of the answer.
    const isConfirmed = key.name === "enter" && (!this.#host.hasDraft() || /\P{ASCII}/u.test(held.key.text ?? ""));
    if (isConfirmed) held.take();
    else if (key.name !== "escape") this.#release(held.key);
    return isConfirmed;
  }

  #release(key: Key): void {
    this.#host.typeInDraft(key);
    this.noteTyping();
  }

  #put<State extends OpenDialog, Answer>(
    waiting: Request["waiting"],
    open: (isExpected: boolean) => State,
    step: (state: State, key: Key) => Step<State, Answer>,
    isAwaited: boolean,
    signal: AbortSignal,
  ): Promise<Answer | undefined> {
    if (signal.aborted) return Promise.resolve(undefined);
    const { promise, resolve } = Promise.withResolvers<Answer | undefined>();
    const finish = (answer?: Answer): void => {
      signal.removeEventListener("abort", withdraw);
      const place = this.#queue.indexOf(request);
      this.#queue.splice(place, 1);
      resolve(answer);
      if (place === 0) this.#openNext();
    };
    const withdraw = (): void => finish();
    const shownOf = (dialog: State): Shown => ({
      dialog,
      step(key) {
        const next = step(dialog, key);
        if (next.type === "open") return { type: "open", state: shownOf(next.state) };
        return next.type === "answered" ? { type: "answered", answer: () => finish(next.answer) } : next;
      },
    });
    // A key meant for the dialog before it must not answer this one.
    const isExpected = isAwaited && this.#queue.length === 0;
    const request: Request = { waiting, isExpected, open: () => shownOf(open(isExpected)) };
    signal.addEventListener("abort", withdraw);
    if (this.#queue.push(request) === 1) this.#openNext();
    return promise;
  }

  #openNext(): void {
    const request = this.#queue[0];
    this.#show(request?.isExpected ? request.open() : undefined);
    if (!request || request.isExpected) return;
    const delay = Math.max(OPENING_MS, this.#typedAt + TYPING_PAUSE_MS - performance.now());
    this.#timer = setTimeout(() => this.#show(request.open()), delay);
  }

  #show(shown: Shown | undefined): void {
    this.#stopTimer();
    this.#shown = shown;
    this.state = { waiting: this.#queue[0]?.waiting, open: shown?.dialog };
    this.#host.changed();
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#held = undefined;
  }
}

/** Whether the user has moved into the dialog, so that what they type is meant for it. */
function isInUse(dialog: OpenDialog): boolean {
  return dialog.type === "approval" ? dialog.comment !== undefined : dialog.selected !== undefined;
}

/** A long list takes the page keys, which otherwise scroll the transcript. */
export function takesPageKeys(dialog: OpenDialog): boolean {
  return dialog.type !== "approval" && dialog.question.options.length > MAX_NUMBERED;
}

function isForScreen({ name }: Key, dialog: OpenDialog): boolean {
  return SCREEN_KEYS.includes(name) || (name.startsWith("page") && !takesPageKeys(dialog));
}
