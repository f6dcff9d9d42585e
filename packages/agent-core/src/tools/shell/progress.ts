import { tailOf } from "../../model/text.ts";
import { MAX_OUTPUT_CHARS } from "../output.ts";

const INTERVAL_MS = 50;

/** Passes output on in batches, dropping the oldest of a flood, so that no command can swamp the screen. */
export class Progress {
  readonly #show: (text: string) => void;
  #pending = "";
  #timer: NodeJS.Timeout | undefined;

  constructor(show: (text: string) => void) {
    this.#show = show;
  }

  append(text: string): void {
    this.#pending = tailOf(text.length < MAX_OUTPUT_CHARS ? this.#pending + text : text, MAX_OUTPUT_CHARS);
    this.#timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#pending) this.#show(this.#pending);
    this.#pending = "";
  }
}
