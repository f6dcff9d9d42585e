import type { Approver, Chooser, ModelInfo, PermissionMode, SessionTotals } from "@haru/agent-sdk";
import { Approvals } from "./approval/approvals.ts";
import type { Dialog } from "./approval/dialog.ts";
import { Conversation, type Session } from "./conversation.ts";
import { clearDraft, type Draft, prependTo, typeInto } from "./input/draft.ts";
import { type Editor, EMPTY_EDITOR } from "./input/editor.ts";
import type { Key } from "./input/keys.ts";
import type { Picker } from "./picker/picker.ts";
import { hasDetails } from "./picker/picker-view.ts";
import { Questions } from "./picker/questions.ts";
import { promptsOf } from "./transcript/replay.ts";
import type { Item, Transcript } from "./transcript/transcript.ts";

/** Everything that a frame shows. */
export interface ScreenState {
  now: number;
  transcript: Transcript;
  turnStartedAt?: number;
  queue: string[];
  editor: Editor;
  isApprovalPending: boolean;
  dialog?: Dialog;
  isQuestionPending: boolean;
  picker?: Picker;
  model: ModelInfo;
  mode: PermissionMode;
  totals: SessionTotals;
  isExitArmed: boolean;
  isClosed: boolean;
}

/** What the screen starts with. */
export interface Opening {
  items?: Item[];
  editor?: Editor;
}

const MODE_CYCLE: PermissionMode[] = ["default", "acceptEdits", "plan"];
const EXIT_COMMANDS = ["/exit", "/quit"];
const EXIT_WINDOW_MS = 2_000;
const DOUBLE_ESCAPE_MS = 1_000;

/** Applies each key at once to the live state. React only draws snapshots of it. */
export class Controller {
  readonly conversation: Conversation;
  readonly #session: Session;
  readonly #exit: () => void;
  readonly #approvals: Approvals;
  readonly #listeners = new Set<() => void>();
  readonly #questions = new Questions(() => this.#changed());
  readonly #modes: PermissionMode[];
  #draft: Draft;
  #idleEscapeAt: number | undefined;
  #exitTimer: NodeJS.Timeout | undefined;
  #isClosed = false;
  #snapshot: ScreenState | undefined;

  constructor(session: Session, exit: () => void, { items = [], editor = EMPTY_EDITOR }: Opening = {}) {
    this.#session = session;
    this.#exit = exit;
    // A mode that asks nothing can be returned to, but only the command line or a setting can enter it.
    this.#modes = [...new Set([...MODE_CYCLE, session.permissionMode])];
    this.#draft = { editor, history: promptsOf(session.entries) };
    this.conversation = new Conversation(session, items, {
      changed: () => this.#changed(),
      restoreDraft: (text) => {
        this.#draft = prependTo(this.#draft, [text]);
      },
    });
    this.#approvals = new Approvals({
      typeInDraft: (key) => this.#type(key),
      hasDraft: () => this.#draft.editor.text !== "",
      acceptEdits: () => session.setPermissionMode("acceptEdits"),
      changed: () => this.#changed(),
    });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly snapshot = (): ScreenState => {
    const { transcript, turnStartedAt, queue, totals } = this.conversation;
    this.#snapshot ??= {
      now: performance.now(),
      transcript,
      turnStartedAt,
      queue,
      totals,
      editor: this.#draft.editor,
      isApprovalPending: this.#approvals.isPending,
      dialog: this.#approvals.dialog,
      isQuestionPending: this.#questions.isPending,
      picker: this.#questions.picker,
      model: this.#session.model,
      mode: this.#session.permissionMode,
      isExitArmed: this.#exitTimer !== undefined,
      isClosed: this.#isClosed,
    };
    return this.#snapshot;
  };

  readonly approve: Approver = async (request, signal) => {
    const asked = this.#approvals.ask(request, signal);
    this.conversation.apply({ type: "add", item: { type: "proposal", request } });
    const answer = await this.conversation.pausedFor(asked);
    if (!answer.allow && !answer.comment && !signal.aborted) this.#takeBackQueue();
    return answer;
  };

  readonly choose: Chooser = (question, signal) => {
    if (hasDetails(question)) this.conversation.apply({ type: "add", item: { type: "question", question } });
    return this.conversation.pausedFor(this.#questions.ask(question, this.#draft.editor.text === "", signal));
  };

  press(key: Key): void {
    const wasExitArmed = this.#exitTimer !== undefined;
    this.#disarmExit();
    if (key.name !== "escape") this.#idleEscapeAt = undefined;
    if (key.name === "ctrl+c" && wasExitArmed) this.#exit();
    else if (key.name === "ctrl+c") this.#cancel();
    else if (key.name === "shift+tab") this.#cycleMode();
    else if (!this.#approvals.press(key) && !this.#questions.press(key)) this.#pressInDraft(key);
    this.#changed();
  }

  /** Prepares the last frame, which holds the transcript alone. */
  close(): void {
    this.#isClosed = true;
    this.#disarmExit();
    if (this.#isBusy) {
      this.#interrupt();
      this.conversation.apply({ type: "turn_end", end: { reason: "interrupted" } });
    }
    this.#changed();
  }

  get #isBusy(): boolean {
    return this.conversation.turnStartedAt !== undefined;
  }

  #pressInDraft(key: Key): void {
    const isEmpty = this.#draft.editor.text === "";
    if (key.name === "escape" && isEmpty && !this.#isBusy) this.#escapeWhileIdle();
    else if (key.name === "escape") this.#interrupt();
    else if (key.name === "ctrl+d" && isEmpty) this.#exit();
    else if (key.name === "up" && isEmpty && this.conversation.queue.length > 0) this.#takeBackQueue();
    else this.#type(key);
  }

  #escapeWhileIdle(): void {
    const now = performance.now();
    const isSecond = this.#idleEscapeAt !== undefined && now - this.#idleEscapeAt < DOUBLE_ESCAPE_MS;
    this.#idleEscapeAt = isSecond ? undefined : now;
    if (isSecond) this.conversation.submit("/rewind");
  }

  #type(key: Key): void {
    const { draft, submitted } = typeInto(this.#draft, key);
    // The Enter that starts a turn is the end of typing.
    if (submitted === undefined || this.#isBusy) {
      this.#approvals.noteTyping();
      this.#questions.noteTyping();
    }
    this.#draft = draft;
    if (submitted === undefined) return;
    if (EXIT_COMMANDS.includes(submitted.trim())) this.#exit();
    else this.conversation.submit(submitted);
  }

  #cancel(): void {
    if (this.#isBusy) this.#interrupt();
    else this.#draft = clearDraft(this.#draft);
    this.#exitTimer = setTimeout(() => {
      this.#disarmExit();
      this.#changed();
    }, EXIT_WINDOW_MS);
  }

  #disarmExit(): void {
    clearTimeout(this.#exitTimer);
    this.#exitTimer = undefined;
  }

  #interrupt(): void {
    if (!this.#isBusy) return;
    this.#takeBackQueue();
    this.#session.interrupt();
  }

  /** Once the user stops a turn, nothing further starts unasked. */
  #takeBackQueue(): void {
    this.#draft = prependTo(this.#draft, this.conversation.takeQueue());
  }

  #cycleMode(): void {
    const next = this.#modes[this.#modes.indexOf(this.#session.permissionMode) + 1];
    this.#session.setPermissionMode(next ?? "default");
  }

  #changed(): void {
    this.#snapshot = undefined;
    for (const listener of this.#listeners) listener();
  }
}
