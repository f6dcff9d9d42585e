import {
  type Content,
  type Environment,
  type InteractiveSession,
  messageOf,
  promptsIn,
  savedPrompts,
} from "@haru/agent-sdk";
import { accept, enterIn } from "../completion/accept.ts";
import { argumentHintOf, withCommandInLatin } from "../completion/commands.ts";
import { Completion } from "../completion/completion.ts";
import type { Menu } from "../completion/menu.ts";
import {
  afterSending,
  chipAtCaret,
  cleared,
  type Draft,
  expandChip,
  messageIn,
  recall,
  showing,
  swapStash,
  typeInto,
  withTakenBack,
} from "./draft.ts";
import { type Editor, EMPTY_EDITOR, insert, moveRow, ROW_STEPS, replace, withText } from "./editor.ts";
import { Errands } from "./errands.ts";
import { contentOf, fragmentOf, plain, spelledOut } from "./fragment.ts";
import { History } from "./history.ts";
import { openSearch, pressInSearch, type Search, searchAgain } from "./history-search.ts";
import type { Key } from "./keys.ts";
import { type Shape, UNWRAPPED } from "./rows.ts";

export type Submission = { kind: "prompt"; content: Content[] } | { kind: "shell"; command: string };
export type Pressed = { type: "handled" | "ignored" } | { type: "submit"; submission: Submission };

export interface ComposerHost {
  session: InteractiveSession;
  env: Environment;
  /** The state changed by itself, between keys. */
  changed(): void;
  notify(text: string): void;
  /** Lends the terminal to another program. */
  withTerminal<T>(run: () => Promise<T>): Promise<T>;
}

export interface ComposerState {
  editor: Editor;
  isShell: boolean;
  menu?: Menu;
  search?: Search;
  argumentHint?: string;
  showsHelp: boolean;
  hasStash: boolean;
  isAttaching: boolean;
  entersNewline: boolean;
  /** The view notes here how it wraps the draft, so that Up and Down go by the rows that the user sees. */
  drawn: { shape: Shape };
}

const HANDLED: Pressed = { type: "handled" };
const IGNORED: Pressed = { type: "ignored" };
const SCREEN_KEYS = /^(?:ctrl\+[cotlz]|shift\+tab|page(?:up|down)|mouse|focus|blur|report)$/;
/** After any other key a menu would be in the way, as when Up recalls a command. */
const MENU_KEYS = ["text", "backspace"];

/** The message being written, and all that helps to write it. Each key applies at once to the live draft. */
export class Composer {
  readonly #host: ComposerHost;
  readonly #history: History;
  readonly #completion: Completion;
  readonly #errands: Errands;
  readonly #drawn = { shape: UNWRAPPED };
  #draft: Draft;
  #search: Search | undefined;
  #showsHelp = false;
  #lastKey = "";
  /** Steps of Up that wait for earlier sessions to be read. */
  #owedSteps = 0;
  #isClosed = false;
  #state: ComposerState | undefined;

  constructor(host: ComposerHost, editor: Editor = EMPTY_EDITOR) {
    const { session } = host;
    this.#host = host;
    this.#draft = { editor, isShell: false };
    this.#completion = new Completion({ session, changed: () => this.#changed(), notify: (text) => host.notify(text) });
    this.#errands = new Errands(host, (change) => {
      const editor = change(this.#editor);
      if (editor !== this.#editor) this.#completion.close();
      this.#editor = editor;
      this.#changed();
    });
    this.#history = new History(promptsIn(session.entries), () =>
      savedPrompts({ haruHome: session.homes.haruHome, cwd: session.cwd }),
    );
  }

  get state(): ComposerState {
    const { editor, isShell, stash } = this.#draft;
    const { session } = this.#host;
    this.#state ??= {
      editor,
      isShell,
      menu: this.#completion.menu,
      search: this.#search,
      argumentHint: argumentHintOf(editor.text, () => session.commands),
      showsHelp: this.#showsHelp,
      hasStash: stash !== undefined,
      isAttaching: this.#errands.isAttaching,
      entersNewline: this.#entersNewline,
      drawn: this.#drawn,
    };
    return this.#state;
  }

  get isEmpty(): boolean {
    return !this.#draft.editor.text && !this.#draft.isShell && !this.#search;
  }

  press(key: Key): Pressed {
    if (SCREEN_KEYS.test(key.name)) return IGNORED;
    const name = this.#lastKey === "ctrl+x" && key.name === "ctrl+e" ? "ctrl+g" : key.name;
    const showedHelp = this.#showsHelp;
    [this.#lastKey, this.#showsHelp] = [name, false];
    if (ROW_STEPS[name] !== -1) this.#owedSteps = 0;
    const isHelpKey = name === "text" && /^[?？]$/.test(key.text ?? "") && this.isEmpty;
    let pressed = HANDLED;
    if (isHelpKey) this.#showsHelp = !showedHelp;
    else if (this.#search) this.#pressInSearch(this.#search, key);
    else if (!showedHelp || name !== "escape")
      pressed = this.#pressInMenu(name) ?? this.#pressInDraft({ ...key, name });
    this.#state = undefined;
    return pressed;
  }

  /** Up brings the text back. */
  clear(): void {
    if (!this.#search) {
      if (this.#draft.editor.text) this.#history.add(messageIn(this.#draft));
      this.#draft = cleared(this.#draft);
    }
    this.#closePanels();
  }

  /** Puts messages that were taken back before the draft. */
  restore(messages: (string | Content[])[]): void {
    if (messages.length === 0) return;
    if (this.#draft.isShell) this.clear();
    this.#draft = withTakenBack(this.#draft, messages.map(fragmentOf));
    this.#closePanels();
  }

  close(): void {
    this.#isClosed = true;
    this.#closePanels();
  }

  #pressInDraft(key: Key): Pressed {
    const before = this.#draft;
    const step = ROW_STEPS[key.name];
    if (key.name === "tab") return this.#tab();
    if (key.name.endsWith("enter") && key.name !== "shift+enter") return this.#enter(key.name);
    if (step) this.#climb(step);
    else if (key.name === "escape" && before.isShell) this.#draft = { ...before, isShell: false };
    else if (key.name === "ctrl+s") this.#draft = swapStash(before);
    else if (key.name === "ctrl+r") this.#openSearch();
    else if (key.name === "ctrl+g") this.#errands.editOutside(before.editor);
    else if (key.name === "ctrl+v" && !before.isShell) this.#errands.pasteImage();
    else if (key.name === "overflow")
      this.#host.notify("That paste is over 4 million characters. Mention a file with @.");
    else if (key.name !== "ctrl+x") return this.#type(key);
    this.#completion.close();
    return HANDLED;
  }

  #type(key: Key): Pressed {
    const before = this.#draft;
    this.#draft = typeInto(before, key);
    const { editor, isShell } = this.#draft;
    if (editor === before.editor && isShell === before.isShell) return IGNORED;
    if (MENU_KEYS.includes(key.name) && !isShell) this.#completion.follow(editor);
    else this.#completion.close();
    if (key.text && !isShell) this.#errands.attachDropped(before.editor, editor, key.text);
    return HANDLED;
  }

  /** Undefined when the key is not the menu's. */
  #pressInMenu(name: string): Pressed | undefined {
    const { menu } = this.#completion;
    if (!menu) return undefined;
    const step = ROW_STEPS[name];
    if (step) this.#completion.move(step);
    else if (name === "escape") this.#completion.close();
    else return name === "enter" ? this.#enterInMenu(menu) : undefined;
    return HANDLED;
  }

  #enterInMenu(menu: Menu): Pressed | undefined {
    const action = enterIn(menu, this.#editor);
    if (action === "nothing") return undefined;
    this.#complete();
    if (action === "accept" || this.#entersNewline) return HANDLED;
    this.#editor = withText(this.#editor, this.#editor.text.trimEnd());
    return this.#submit();
  }

  #complete(): void {
    if (!this.#completion.menu) return;
    this.#editor = accept(this.#editor, this.#completion.menu);
    this.#completion.follow(this.#editor);
  }

  #tab(): Pressed {
    const editor = this.#editor;
    if (!this.#completion.isInWord && !this.#draft.isShell) this.#completion.follow(editor);
    if (this.#completion.isInWord) this.#completion.whenReady(() => this.#complete());
    else if (chipAtCaret(editor)) this.#editor = expandChip(editor);
    else if (editor.text) this.#editor = insert(editor, plain("\t"));
    return HANDLED;
  }

  #enter(name: string): Pressed {
    const { text, caret } = this.#editor;
    const sendKey = this.#entersNewline ? "alt+enter" : "enter";
    const isContinued = name === "enter" && name === sendKey && text[caret - 1] === "\\";
    if (!isContinued && (name === sendKey || name === "ctrl+enter")) return this.#submit();
    // A shell needs the backslash to go on with the same command.
    const start = isContinued && !this.#draft.isShell ? caret - 1 : caret;
    this.#editor = replace(this.#editor, start, caret, plain("\n"));
    this.#completion.close();
    return HANDLED;
  }

  #submit(): Pressed {
    const message = messageIn(this.#draft);
    if (!spelledOut(message).trim()) return HANDLED;
    // Sent now, it would go without its image.
    if (this.#errands.isAttaching) return HANDLED;
    if (!message.isShell) message.text = withCommandInLatin(message.text, this.#host.session.commands);
    if (!message.isShell && /^\s*(exit|quit|:q)\s*$/.test(message.text)) message.text = "/exit";
    this.#history.add(message);
    this.#draft = afterSending(this.#draft);
    this.#completion.close();
    const submission: Submission = message.isShell
      ? { kind: "shell", command: spelledOut(message) }
      : { kind: "prompt", content: contentOf(message) };
    return { type: "submit", submission };
  }

  /** Goes by rows, and past the first or last into the history. An untouched message is passed in one step. */
  #climb(step: 1 | -1): void {
    const before = this.#draft;
    if (before.recalled?.shown !== before.editor) this.#editor = moveRow(before.editor, step, this.#drawn.shape);
    if (this.#editor !== before.editor) return;
    const recalled = recall(before, -step, this.#history);
    this.#draft = recalled;
    if (step > 0 || this.#history.isLoaded) return;
    if (recalled === before) this.#owedSteps++;
    void this.#loadHistory();
  }

  #openSearch(): void {
    this.#search = openSearch(this.#history);
    if (!this.#history.isLoaded) void this.#loadHistory();
  }

  async #loadHistory(): Promise<void> {
    await this.#history.load().catch((error: unknown) => this.#host.notify(messageOf(error)));
    for (; this.#owedSteps > 0; this.#owedSteps--) this.#draft = recall(this.#draft, 1, this.#history);
    this.#search &&= searchAgain(this.#search, this.#history);
    this.#changed();
  }

  #pressInSearch(search: Search, key: Key): void {
    const isTaken = key.name === "enter" || key.name === "tab";
    const isClosed = isTaken || key.name === "escape" || key.name === "ctrl+g";
    this.#search = isClosed ? undefined : pressInSearch(search, key, this.#history);
    const match = isTaken && search.matches[search.selected];
    if (!match) return;
    this.clear();
    this.#draft = showing(this.#draft, match);
  }

  get #entersNewline(): boolean {
    return this.#host.session.settings.enterKey === "newline";
  }

  get #editor(): Editor {
    return this.#draft.editor;
  }

  set #editor(editor: Editor) {
    this.#draft = { ...this.#draft, editor };
  }

  #closePanels(): void {
    this.#completion.close();
    [this.#search, this.#showsHelp, this.#owedSteps, this.#state] = [undefined, false, 0, undefined];
  }

  #changed(): void {
    this.#state = undefined;
    if (!this.#isClosed) this.#host.changed();
  }
}
