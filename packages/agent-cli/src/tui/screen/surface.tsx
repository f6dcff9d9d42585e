import { Writable } from "node:stream";
import { type Instance, render } from "ink";
import type { Panel } from "../panel.ts";
import { INK_OPTIONS, Lines } from "./parts.tsx";

export interface Size {
  columns: number;
  rows: number;
}

const [BEGIN_UPDATE, END_UPDATE] = ["\x1b[?2026h", "\x1b[?2026l"];
/** A line that the terminal finds wider than Ink did is then cut, instead of pushing the others out of place. */
const [STOP_WRAPPING, WRAP] = ["\x1b[?7l", "\x1b[?7h"];

export const [HIDE_CURSOR, SHOW_CURSOR] = ["\x1b[?25l", "\x1b[?25h"];

/** One frame, which the terminal shows all at once. Only what is `printed` first may wrap. */
export function frameOf(drawn: string, printed = ""): string {
  return BEGIN_UPDATE + printed + STOP_WRAPPING + drawn + WRAP + END_UPDATE;
}

/**
 * Draws panels with Ink, which writes to a stand-in for the terminal. So it never redraws or clears by itself: only
 * a screen knows what a resize has done to the lines that are already there.
 */
export class Surface {
  #ink: Instance | undefined;
  #size: Size = { columns: 1, rows: 1 };
  #written = "";
  readonly #onCrash: (error: unknown) => void;

  constructor(onCrash: (error: unknown) => void) {
    this.#onCrash = onCrash;
  }

  /** What turns the last panel into this one, or else draws it whole from where the cursor is. */
  render(panel: Panel, size: Size, isWhole: boolean): string {
    if (isWhole) this.#ink?.clear();
    this.#size = size;
    this.#written = "";
    if (this.#ink) this.#ink.rerender(<Lines panel={panel} />);
    else {
      // With no limit on frames, Ink has drawn by the time it returns.
      const options = { ...INK_OPTIONS, maxFps: 0, patchConsole: false, stdout: this.#standIn() };
      this.#ink = render(<Lines panel={panel} />, options);
      this.#ink.waitUntilExit().catch(this.#onCrash);
    }
    return this.#written;
  }

  close(): void {
    this.#ink?.unmount();
  }

  #standIn(): NodeJS.WriteStream {
    const stream = new Writable({
      decodeStrings: false,
      write: (text: string, _encoding, done) => {
        if (text !== BEGIN_UPDATE && text !== END_UPDATE) this.#written += text;
        done();
      },
    });
    return Object.defineProperties(stream, {
      isTTY: { value: true },
      columns: { get: () => this.#size.columns },
      rows: { get: () => this.#size.rows },
    }) as NodeJS.WriteStream;
  }
}
