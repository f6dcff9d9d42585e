import { Writable } from "node:stream";
import { type Instance, render } from "ink";
import type { Panel } from "../input/editor-view.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { INK_OPTIONS, Lines } from "./parts.tsx";

const [BEGIN_UPDATE, END_UPDATE] = ["\x1b[?2026h", "\x1b[?2026l"];
/** A line that the terminal finds wider than Ink did is then cut, instead of pushing the others out of place. */
const [STOP_WRAPPING, WRAP] = ["\x1b[?7l", "\x1b[?7h"];
const HIDE_CURSOR = "\x1b[?25l";

/**
 * Draws panels with Ink, each frame as one synchronized write. Ink writes to a stand-in for the terminal, so it never
 * redraws or clears by itself: only a screen knows what a resize has done to the lines already there.
 */
export class Surface {
  #ink: Instance | undefined;
  #written = "";
  readonly #terminal: Terminal;
  readonly #paintsCaret: boolean;
  readonly #onCrash: (error: unknown) => void;

  constructor(terminal: Terminal, paintsCaret: boolean, onCrash: (error: unknown) => void) {
    this.#terminal = terminal;
    this.#paintsCaret = paintsCaret;
    this.#onCrash = onCrash;
  }

  /** With `before`, that is written first, and the panel is drawn whole from wherever it leaves the cursor. */
  draw(panel: Panel, before?: string): void {
    if (before !== undefined) this.#ink?.clear();
    this.#written = "";
    const lines = <Lines panel={panel} paintsCaret={this.#paintsCaret} />;
    if (this.#ink) this.#ink.rerender(lines);
    else {
      // With no limit on frames, Ink has drawn by the time it returns.
      this.#ink = render(lines, { ...INK_OPTIONS, maxFps: 0, patchConsole: false, stdout: this.#standIn() });
      this.#ink.waitUntilExit().catch(this.#onCrash);
    }
    if (before === undefined && !this.#written) return;
    const prelude = before === undefined ? "" : HIDE_CURSOR + before;
    this.#terminal.write(BEGIN_UPDATE + prelude + STOP_WRAPPING + this.#written + WRAP + END_UPDATE);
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
      columns: { get: () => this.#terminal.size.columns },
      rows: { get: () => this.#terminal.size.rows },
    }) as NodeJS.WriteStream;
  }
}
