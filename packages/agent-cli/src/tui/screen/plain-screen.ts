import type { Controller } from "../controller.ts";
import { dialogView } from "../dialog/dialog-view.ts";
import { composerView } from "../input/composer-view.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { itemView } from "../transcript/item-view.ts";
import { textIn, unstyled, widthOf } from "./cells.ts";
import type { Frame, Screen } from "./screen.ts";
import { Scrollback } from "./scrollback.ts";

/** For a terminal with no control sequences: output is only ever added, and just the last line is rewritten. */
export class PlainScreen implements Screen {
  readonly #controller: Controller;
  readonly #terminal: Terminal;
  readonly #scrollback: Scrollback;
  #dialog = "";
  #last = "";

  constructor(controller: Controller, terminal: Terminal) {
    this.#controller = controller;
    this.#terminal = terminal;
    this.#scrollback = new Scrollback(controller.conversation);
  }

  draw(frame: Frame): void {
    const { composer, dialogs, conversation, hint } = this.#controller;
    const { canvas, rows } = frame;
    const { open } = dialogs.state;
    const placeholder = canvas.say(hint ?? (conversation.isBusy && !open ? "Working" : ""));
    const { input } = composerView(composer.state, { maxRows: 1, placeholder }, canvas);
    const asked = open && dialogView(open, { rows: rows - 1, isCutOff: false }, canvas);
    const { lines, caret = { x: 0, y: 0 } } = asked?.caret ? asked : input;
    const dialog = asked ? ["", ...asked.lines.filter((_, row) => row !== asked.caret?.y)] : [];
    const printed = [...this.#finished(frame), ...(dialog.join("\n") === this.#dialog ? [] : dialog)];
    this.#dialog = dialog.join("\n");
    const line = textIn(lines[caret.y] ?? "", [0, canvas.width - 1]).text;
    // Writing the start of the line again is the only way to put the cursor at the caret.
    const last = `${line}\r${textIn(line, [0, caret.x]).text}`;
    if (printed.length === 0 && last === this.#last) return;
    this.#print(printed);
    this.#terminal.write(last);
    this.#last = last;
  }

  press(): boolean {
    return false;
  }

  erase(): void {
    this.#print([]);
  }

  close(frame: Frame): void {
    this.#print([...this.#finished(frame), ""]);
  }

  #finished({ markdown, canvas }: Frame): string[] {
    return this.#scrollback.take().flatMap((item) => itemView(item, markdown, canvas));
  }

  #print(lines: string[]): void {
    const blanks = " ".repeat(widthOf(this.#last.split("\r")[0] ?? ""));
    this.#terminal.write(`\r${blanks}\r${lines.map((line) => `${unstyled(line)}\n`).join("")}`);
    this.#last = "";
  }
}
