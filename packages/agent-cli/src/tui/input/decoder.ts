import { type Key, MAX_PASTE, pasteKey } from "./keys.ts";
import { PlainText } from "./plain-text.ts";
import { QuietTimer } from "./quiet-timer.ts";
import { ESC, firstToken, isAmbiguous, PASTE_END, type Token } from "./tokens.ts";

/** How long a lone Esc waits to become a sequence. */
const ESCAPE_MS = 30;
/** How long the rest of a sequence or a paste may take, so that a lost end cannot swallow the keyboard. */
const STALLED_MS = 1_500;
const MAX_SEQUENCE = 4_096;
/** What nobody types in one go, but a slow link leaves of a mouse report, an answer or a paste when it splits off Esc. */
const ORPHAN = /^(?:\[(?:<\d|\?\d|200~)|\]1\d;)/;

/** Turns what a terminal sends into keys, wherever its reads happen to be cut. */
export class KeyDecoder {
  readonly #emit: (key: Key) => void;
  readonly #utf8 = new TextDecoder();
  readonly #plain: PlainText;
  readonly #quiet = new QuietTimer();
  #unread = "";
  /** Set between the marks of a paste. */
  #pasted: string | undefined;
  #endedInEscape = false;
  #isClosed = false;

  constructor(emit: (key: Key) => void) {
    this.#emit = (key) => {
      if (!this.#isClosed) emit(key);
    };
    this.#plain = new PlainText(this.#emit);
  }

  feed(bytes: Uint8Array): void {
    const text = this.#utf8.decode(bytes, { stream: true });
    this.#unread += this.#endedInEscape && ORPHAN.test(text) ? ESC + text : text;
    this.#endedInEscape = false;
    this.#read(false);
    // An endless sequence keeps its kind and the character that may begin its end.
    if (this.#unread.length > MAX_SEQUENCE) this.#unread = this.#unread.slice(0, MAX_SEQUENCE) + this.#unread.slice(-1);
    if (this.#isClosed || (!this.#unread && this.#pasted === undefined)) this.#quiet.cancel();
    else this.#quiet.start(this.#isLoneKey ? ESCAPE_MS : STALLED_MS, () => this.#settle());
  }

  /** Drops whatever is unfinished. No key follows. */
  close(): void {
    this.#isClosed = true;
    this.#quiet.cancel();
    this.#plain.close();
  }

  get #isLoneKey(): boolean {
    return this.#pasted === undefined && isAmbiguous(this.#unread);
  }

  #settle(): void {
    this.#endedInEscape = this.#unread === ESC;
    this.#read(true);
  }

  #read(isAll: boolean): void {
    while (this.#pasted === undefined || this.#readPaste(isAll)) {
      const token = this.#unread && firstToken(this.#unread, isAll);
      if (!token) return;
      const text = this.#unread.slice(0, token.length);
      this.#unread = this.#unread.slice(token.length);
      this.#accept(token, text);
    }
  }

  #accept(token: Token, text: string): void {
    if (token.type === "plain") {
      this.#plain.add(text);
      return;
    }
    const key = token.type === "key" ? token.key : undefined;
    // The terminal's own news can arrive in the middle of a paste, and does not end it.
    if (token.type === "paste" || (key && !["report", "focus", "blur"].includes(key.name))) this.#plain.flush();
    if (token.type === "paste") this.#pasted = "";
    if (key) this.#emit(key);
  }

  /** Returns whether the paste has ended. */
  #readPaste(isAll: boolean): boolean {
    const end = this.#unread.indexOf(PASTE_END);
    const hasEnded = end >= 0 || isAll;
    // The last few characters may be the start of the end mark.
    const length = end >= 0 ? end : Math.max(0, this.#unread.length - (isAll ? 0 : PASTE_END.length));
    let pasted = this.#pasted ?? "";
    if (pasted.length <= MAX_PASTE) pasted += this.#unread.slice(0, length);
    this.#unread = this.#unread.slice(end >= 0 ? end + PASTE_END.length : length);
    this.#pasted = hasEnded ? undefined : pasted;
    if (hasEnded) this.#emit(pasteKey(pasted));
    return hasEnded;
  }
}
