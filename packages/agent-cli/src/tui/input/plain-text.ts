import { legacyKey } from "./key-codes.ts";
import { type Key, MAX_PASTE, pasteKey } from "./keys.ts";
import { QuietTimer } from "./quiet-timer.ts";

/** No finger reaches the next key this soon. */
const BURST_MS = 15;
/** Between two pieces of what is already known to be a paste. */
const PASTE_GAP_MS = 100;

/**
 * Tells typing from a paste that the terminal did not mark. Nobody types past Enter in an instant, so an Enter that
 * comes with text waits that instant: if more follows it was a line end, and if not, it was the key.
 */
export class PlainText {
  readonly #emit: (key: Key) => void;
  readonly #quiet = new QuietTimer();
  #held = "";
  #isPaste = false;
  #typedAt = Number.NEGATIVE_INFINITY;

  constructor(emit: (key: Key) => void) {
    this.#emit = emit;
  }

  add(text: string): void {
    const followsText = performance.now() - this.#typedAt < BURST_MS;
    if (this.#held || (/[\t\r\n]/.test(text) && (followsText || /[^\t\r\n]/.test(text)))) this.#hold(text);
    else this.#type(text);
  }

  /** Decides on what is held, for nothing more belongs to it. */
  flush(): void {
    const [text, isPaste] = [this.#held, this.#isPaste];
    this.close();
    if (isPaste) this.#emit(pasteKey(text));
    else this.#type(text);
    this.#typedAt = Number.NEGATIVE_INFINITY;
  }

  close(): void {
    this.#quiet.cancel();
    this.#held = "";
    this.#isPaste = false;
  }

  #hold(text: string): void {
    if (this.#held.length <= MAX_PASTE) this.#held += text;
    this.#isPaste ||= this.#held.length > MAX_PASTE || /[\r\n]./s.test(this.#held);
    this.#quiet.start(this.#isPaste ? PASTE_GAP_MS : BURST_MS, () => this.flush());
  }

  #type(text: string): void {
    for (const [piece, control] of text.matchAll(/([\t\r\n])|[^\t\r\n]+/g)) {
      const key = control ? legacyKey(control) : { name: "text", text: piece };
      if (key) this.#emit(key);
      if (!control) this.#typedAt = performance.now();
    }
  }
}
