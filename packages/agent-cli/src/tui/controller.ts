import { type Environment, type InteractiveSession, type PermissionMode, textBlock } from "@haru/agent-sdk";
import { Conversation } from "./conversation.ts";
import { subjectOf } from "./dialog/dialog-view.ts";
import { Dialogs } from "./dialog/dialogs.ts";
import { Composer, type Submission } from "./input/composer.ts";
import type { Editor } from "./input/editor.ts";
import type { Key } from "./input/keys.ts";
import type { Say } from "./language/say.ts";
import { StatusLine } from "./status/status-line.ts";
import type { Item } from "./transcript/items.ts";

export interface ControllerHost {
  env: Environment;
  say: Say;
  /** Streamed changes come too fast to draw each one. */
  changed(isStreamed?: boolean): void;
  /** Calls a user who may be looking at another window. */
  alert(message: string): void;
  withTerminal<Result>(run: () => Promise<Result>): Promise<Result>;
  exit(): void;
}

/** What the screen starts with. */
export interface Opening {
  banner?: string;
  editor?: Editor;
}

const MODE_CYCLE: PermissionMode[] = ["default", "acceptEdits", "plan"];
const EXIT_HINTS: Record<string, string> = {
  "ctrl+c": "Press Ctrl+C again to exit",
  "ctrl+d": "Press Ctrl+D again to exit",
};
const CLEAR_HINT = "Press Esc again to clear";
const HINT_MS = 2_000;
const DOUBLE_ESCAPE_MS = 1_000;
const LONG_TURN_MS = 20_000;

/** Routes each key, at once, to the part that it is meant for. A screen only draws the state of the parts. */
export class Controller {
  readonly session: InteractiveSession;
  readonly conversation: Conversation;
  readonly composer: Composer;
  readonly dialogs: Dialogs;
  readonly status: StatusLine;
  showsTodos = true;
  /** Said in the status line for a moment. */
  hint: string | undefined;
  /** The item that the open dialog asks about. */
  subject: Item | undefined;
  /** Goes up when there is something at the end of the transcript that the user has to see. */
  calls = 0;
  readonly #host: ControllerHost;
  readonly #modes: PermissionMode[];
  readonly #announced = new WeakMap<object, Item>();
  #wasWaiting = false;
  /** When the user last sent a message or answered a dialog. */
  #attendedAt = performance.now();
  #hintTimer: NodeJS.Timeout | undefined;
  #idleEscapeAt: number | undefined;

  constructor(session: InteractiveSession, host: ControllerHost, { banner, editor }: Opening = {}) {
    const { env, say, withTerminal } = host;
    const changed = (): void => host.changed();
    this.session = session;
    this.#host = host;
    // A mode that asks nothing can be returned to, but only the command line or a setting can enter it.
    this.#modes = [...new Set([...MODE_CYCLE, session.permissionMode])];
    this.composer = new Composer({ session, env, changed, withTerminal, notify: (text) => this.notify(text) }, editor);
    this.dialogs = new Dialogs({
      say,
      typeInDraft: (key) => this.#type(key),
      hasDraft: () => !this.composer.isEmpty,
      acceptEdits: () => session.setPermissionMode("acceptEdits"),
      changed: () => this.#dialogsChanged(),
    });
    this.conversation = new Conversation(
      session,
      {
        changed: (isStreamed) => host.changed(isStreamed),
        giveBack: (messages) => this.composer.restore(messages),
        rested: () => performance.now() - this.#attendedAt >= LONG_TURN_MS && host.alert("The turn has ended"),
      },
      banner,
    );
    this.status = new StatusLine(session, env, changed);
  }

  /** With text after the caret, Ctrl+F moves over it, as in a shell. */
  get isAmidDraft(): boolean {
    const { text, caret } = this.composer.state.editor;
    return caret < text.length && !this.dialogs.state.open;
  }

  press(key: Key): void {
    const isExitArmed = this.hint !== undefined && this.hint === EXIT_HINTS[key.name];
    this.#showHint(undefined);
    if (key.name !== "escape") this.#idleEscapeAt = undefined;
    if (isExitArmed) this.#host.exit();
    else if (key.name === "ctrl+c") this.#cancel();
    else if (key.name === "shift+tab") this.#cycleMode();
    else if (key.name === "ctrl+t") this.showsTodos = !this.showsTodos;
    else if (!this.dialogs.press(key)) this.#pressInDraft(key);
    this.#host.changed();
  }

  send(prompt: string): void {
    this.#submit({ kind: "prompt", content: [textBlock(prompt)] });
  }

  notify(text: string): void {
    this.#showHint(text);
    this.#host.changed();
  }

  /** Leaves the transcript as the last frame should show it, at once. Resolves when the status line's command has ended. */
  close(): Promise<void> {
    this.#showHint(undefined);
    const { conversation } = this;
    conversation.interrupt();
    // The command that is running may be /exit itself.
    if (conversation.isBusy && !conversation.isRunningCommand) {
      conversation.apply({ type: "turn_end", end: { reason: "interrupted" } });
    }
    this.composer.close();
    return this.status.close();
  }

  #pressInDraft(key: Key): void {
    const { isEmpty } = this.composer;
    if (key.name === "ctrl+d" && isEmpty) this.#showHint(EXIT_HINTS["ctrl+d"]);
    else if (key.name === "up" && isEmpty && this.conversation.queue.length > 0) this.conversation.takeBack();
    else if (key.name === "alt+p") this.send("/model");
    else this.#type(key);
  }

  #type(key: Key): void {
    const outcome = this.composer.press(key);
    if (outcome.type === "ignored" && key.name === "escape") this.#escape();
    // The Enter that starts a turn is the end of typing.
    else if (outcome.type !== "submit" || this.conversation.isBusy) this.dialogs.noteTyping();
    if (outcome.type === "submit") this.#submit(outcome.submission);
  }

  #submit(submission: Submission): void {
    this.calls++;
    this.#attendedAt = performance.now();
    this.conversation.submit(submission);
  }

  #escape(): void {
    if (this.conversation.isBusy) {
      this.conversation.interrupt();
      return;
    }
    const now = performance.now();
    const isSecond = this.#idleEscapeAt !== undefined && now - this.#idleEscapeAt < DOUBLE_ESCAPE_MS;
    this.#idleEscapeAt = isSecond ? undefined : now;
    if (isSecond && this.composer.isEmpty) this.send("/rewind");
    else if (isSecond) this.composer.clear();
    else if (!this.composer.isEmpty) this.#showHint(CLEAR_HINT, DOUBLE_ESCAPE_MS);
  }

  #cancel(): void {
    if (this.conversation.isBusy) this.conversation.interrupt();
    else this.composer.clear();
    this.#showHint(EXIT_HINTS["ctrl+c"]);
  }

  #cycleMode(): void {
    const next = this.#modes[this.#modes.indexOf(this.session.permissionMode) + 1];
    this.session.setPermissionMode(next ?? "default");
    this.status.refresh();
  }

  #showHint(text: string | undefined, forMs = HINT_MS): void {
    clearTimeout(this.#hintTimer);
    this.hint = text;
    if (text === undefined) return;
    this.#hintTimer = setTimeout(() => {
      this.hint = undefined;
      this.#host.changed();
    }, forMs);
  }

  #dialogsChanged(): void {
    const { waiting, open } = this.dialogs.state;
    const subject = open && subjectOf(open);
    this.subject = subject && this.#announced.get(subject);
    if (subject && !this.subject) {
      this.subject =
        "call" in subject ? { type: "proposal", request: subject } : { type: "question", question: subject };
      this.#announced.set(subject, this.subject);
      this.calls++;
      this.conversation.apply({ type: "add", item: this.subject });
    }
    const isWaiting = waiting !== undefined;
    // The user has just asked for a command's own picker.
    if (isWaiting && !this.#wasWaiting && !this.conversation.isRunningCommand) {
      this.#host.alert(waiting === "approval" ? "Approval needed" : "A question is waiting");
    }
    if (this.#wasWaiting && !isWaiting) this.#attendedAt = performance.now();
    this.#wasWaiting = isWaiting;
    this.#host.changed();
  }
}
