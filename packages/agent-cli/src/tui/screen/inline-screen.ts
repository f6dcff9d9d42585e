import type { Controller } from "../controller.ts";
import type { Key } from "../input/keys.ts";
import { fold, TAB } from "../lines.ts";
import { fit, type Panel, stack } from "../panel.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Canvas } from "../theme.ts";
import { itemView } from "../transcript/item-view.ts";
import type { Item } from "../transcript/items.ts";
import { liveView } from "../transcript/live-view.ts";
import { footerView } from "./footer.ts";
import { paintCaret } from "./painted-caret.ts";
import { eraseSequence, rowsAt } from "./reflow.ts";
import { replyStream } from "./reply-stream.ts";
import type { Frame, Screen, Stage } from "./screen.ts";
import { Scrollback } from "./scrollback.ts";
import { frameOf, HIDE_CURSOR, type Size, Surface } from "./surface.tsx";

/** The live lines must still fit in the window when it is narrowed to this, or to a third. */
const NARROW_COLUMNS = 40;
const MIN_OUTPUT_ROWS = 4;
const TO_LAST_ROW = "\x1b[9999B";

/** Prints finished items once, into the terminal's own scrollback, above a live area shorter than the window. */
export class InlineScreen implements Screen {
  readonly #controller: Controller;
  readonly #surface: Surface;
  readonly #terminal: Terminal;
  readonly #paintsCaret: boolean;
  readonly #scrollback: Scrollback;
  readonly #reply = replyStream();
  readonly #heights = new WeakMap<Item, number>();
  /** The live area as it stands on the terminal. */
  #drawn: Panel | undefined;
  #drawnSize: Size | undefined;
  /** The rows of the window above the live area, at the least. */
  #above = Infinity;
  #narrowest: Canvas | undefined;
  #wantsUnfolded = false;
  #hasHeard = false;

  constructor(controller: Controller, { terminal, paintsCaret, crash }: Stage) {
    this.#controller = controller;
    this.#surface = new Surface(crash);
    this.#terminal = terminal;
    this.#paintsCaret = paintsCaret;
    this.#scrollback = new Scrollback(controller.conversation);
  }

  draw(frame: Frame): void {
    const { subject } = this.#controller;
    const rows = Math.max(1, frame.rows - 1);
    const welcome = this.#liveWelcome(frame);
    const finished = (): string[] => (welcome ? [] : this.#finished(frame));
    const earlier = finished();
    const subjectRows = (subject && this.#heights.get(subject)) ?? 0;
    const live = { ...frame, canvas: this.#liveCanvas(frame.canvas, earlier.length > 0) };
    // No rule under the input: when rows below the cursor wrap, xterm.js moves the cursor down by as many.
    const options = { subjectRows, isRuledBelow: false };
    const footer = stack([{ lines: [""] }, footerView(this.#controller, { ...live, rows }, options)]);
    const output = welcome ?? this.#output(live, footer);
    const printed = [...earlier, ...finished(), ...this.#unfolded(frame)];
    const fitted = fit(stack([{ lines: output }, footer]), rows);
    const { size } = this.#terminal;
    const panel = this.#placed(this.#paintsCaret ? paintCaret(fitted) : fitted, printed, size);
    const isResized = size.columns !== this.#drawnSize?.columns || size.rows !== this.#drawnSize.rows;
    const isAfresh = printed.length > 0 || !this.#drawn || isResized;
    const drawn = this.#surface.render(panel, size, isAfresh);
    const start = this.#drawnSize ? this.#erasure() : TO_LAST_ROW;
    if (isAfresh) this.#terminal.write(frameOf(drawn, HIDE_CURSOR + start + asText(printed)));
    else if (drawn) this.#terminal.write(frameOf(drawn));
    this.#drawn = panel;
    this.#drawnSize = size;
  }

  press(key: Key): boolean {
    this.#hasHeard = true;
    if (key.name === "ctrl+o") this.#wantsUnfolded = true;
    else if (key.name === "ctrl+f" && !this.#controller.isAmidDraft)
      this.#controller.notify("Inline, use your terminal's own search");
    else return false;
    return true;
  }

  erase(): void {
    this.#terminal.write(this.#erasure());
    this.#drawn = undefined;
  }

  close(frame: Frame): void {
    this.erase();
    this.#terminal.write(asText([...this.#finished(frame), ""]));
    this.#surface.close();
  }

  /**
   * Live output that got shorter in a wider window would leave the cursor higher up, and in some terminals the next
   * narrowing would then push it off the top. So it stays as narrow as it has been until something is printed.
   */
  #liveCanvas(canvas: Canvas, hasPrinted: boolean): Canvas {
    const { stream, running } = this.#controller.conversation.transcript;
    const held = hasPrinted || (!stream.text && running.length === 0) ? undefined : this.#narrowest;
    this.#narrowest = held && held.width < canvas.width ? held : canvas;
    return this.#narrowest;
  }

  /**
   * Live lines that wrap grow upwards, and what leaves the top of the window can never be erased. So the first frame
   * is drawn at the bottom, and a later one with too little above it moves down into the free rows.
   */
  #placed(panel: Panel, printed: string[], { columns, rows }: Size): Panel {
    const growth = (lines: string[], width: number): number => rowsAt(lines, width) - lines.length;
    const lost = columns === this.#drawnSize?.columns ? 0 : growth(this.#drawn?.lines ?? [], columns);
    // Without a caret, the cursor takes a row of its own.
    const lowest = Math.max(0, rows - panel.lines.length - (panel.caret ? 0 : 1));
    this.#above = Math.min(lowest, Math.max(0, this.#above - lost) + printed.length);
    const gap = Math.min(lowest, growth(panel.lines, narrowOf(columns))) - this.#above;
    return stack([{ lines: Array<string>(Math.max(0, gap)).fill("") }, panel]);
  }

  #erasure(): string {
    return this.#drawn ? eraseSequence(this.#drawn, this.#terminal.size.columns) : "";
  }

  /** It stays live until the terminal has had the chance to say its background, which decides the colours. */
  #liveWelcome({ markdown, canvas }: Frame): string[] | undefined {
    const { items } = this.#controller.conversation.transcript;
    const [only] = !this.#hasHeard && items.length === 1 ? items : [];
    return only && itemView(only, markdown, canvas);
  }

  #finished({ markdown, canvas }: Frame): string[] {
    return this.#scrollback.take().flatMap((item) => {
      const lines = itemView(item, markdown, canvas);
      this.#heights.set(item, lines.length);
      return lines;
    });
  }

  #unfolded(frame: Frame): string[] {
    if (!this.#wantsUnfolded) return [];
    this.#wantsUnfolded = false;
    const lines = this.#scrollback.unfolded(frame);
    if (lines.length === 0) this.#controller.notify("Nothing is folded");
    return lines;
  }

  /** A line that a narrowing window pushes into the scrollback can never be erased, so few are left live. */
  #output(frame: Frame, footer: Panel): string[] {
    const { conversation } = this.#controller;
    const { canvas, now, rows } = frame;
    const narrow = narrowOf(canvas.width);
    const room = Math.max(MIN_OUTPUT_ROWS, rows - 2 - rowsAt(footer.lines, narrow));
    const { transcript } = conversation;
    const reply = this.#reply(transcript.stream.text, frame);
    const lines = liveView({ transcript, now }, reply.lines, rows, canvas).flatMap((line) => fold(line, canvas.width));
    if (rowsAt(lines, narrow) <= room) return lines;
    // Until now the reply stayed live, so that a retry could still take it back.
    if (reply.finished) {
      conversation.apply({ type: "settle", text: reply.finished });
      this.#narrowest = undefined;
      if (conversation.transcript !== transcript) return this.#output(frame, footer);
    }
    const heights = lines.map((line) => rowsAt([line], narrow));
    let first = lines.length;
    for (let left = room; (heights[first - 1] ?? Infinity) <= left; ) left -= heights[--first] ?? 0;
    // The gap above is what a cursor that has been moved down leaves behind.
    return ["", ...lines.slice(first)];
  }
}

function narrowOf(columns: number): number {
  return Math.max(Math.min(columns, NARROW_COLUMNS), Math.floor(columns / 3));
}

/** The terminal wraps long lines itself, and so copies them whole. */
function asText(lines: string[]): string {
  return lines.map((line) => `${line.replaceAll("\t", TAB)}\n`).join("");
}
