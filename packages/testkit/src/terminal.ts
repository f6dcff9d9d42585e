import xterm from "@xterm/headless";
import { type Cell, cellsOf } from "./cells.ts";
import { watch } from "./emulator.ts";
import { HARU } from "./run-haru.ts";
import type { Scratch } from "./scratch.ts";

export interface TerminalOptions {
  /** Added to the scratch environment. Nothing is inherited. */
  env?: Record<string, string>;
  columns?: number;
  rows?: number;
  /** A `sh` script to run instead, in which `"$@"` starts haru. */
  shell?: string;
  /** The program to start, if not haru. */
  program?: string;
  /** Hears each read from the terminal at once, before the emulator has it. */
  onOutput?(text: string): void;
  /** The answer to a query for the background colour, such as `rgb:ffff/ffff/ffff`. By default there is none. */
  background?: string;
}

export interface Cursor {
  /** Zero-based, in cells. */
  column: number;
  /** An index into the lines of `screen()`. */
  row: number;
  visible: boolean;
}

export interface TerminalModes {
  alternateScreen: boolean;
  bracketedPaste: boolean;
  mouse: boolean;
  focus: boolean;
  /** The flags of the kitty keyboard protocol that have been pushed and not yet popped. */
  keyboard: number[];
}

/** A zero-based cell of the window. */
export interface Place {
  column: number;
  row: number;
}

/** haru in a pseudo-terminal, seen through a terminal emulator. Declare it with `await using`, which ends it. */
export interface TestTerminal extends AsyncDisposable {
  pid: number;
  /** The exit code, once the last output is on the screen. */
  exited: Promise<number>;
  /** Sends the text in one write. Enter is `\r`. */
  type(text: string | Uint8Array): void;
  /** One line for each row, scrollback included, without trailing blanks. */
  screen(): string;
  /** Resolves with the screen once it matches. A failure shows the screen. */
  waitFor(expected: string | RegExp | ((screen: string) => boolean)): Promise<string>;
  cursor(): Cursor;
  /** The rows of the window, without scrollback. A wide character is followed by a cell of width 0. */
  cells(): Cell[][];
  /** Where the text first shows in the window. Throws if it does not. */
  find(text: string): Place;
  /** Whether a line of `screen()` continues the one above, because the terminal wrapped it. */
  isWrapped(row: number): boolean;
  modes(): TerminalModes;
  title(): string;
  /** What has been copied with OSC 52, oldest first. */
  copied(): string[];
  wheel(direction: "up" | "down", notches?: number): void;
  click(at: Place, times?: number): void;
  /** Presses the left button, moves and releases it. */
  drag(from: Place, to: Place): void;
  resize(columns: number, rows: number): void;
  /** Everything written to the terminal, escape sequences included. */
  raw(): string;
  /** Closes the terminal, as closing its window would. */
  hangUp(): void;
}

const WAIT_MS = 15_000;
const GRACE_MS = 2_000;
const POLL_MS = 10;
const [SHOW_CURSOR, HIDE_CURSOR] = ["\x1b[?25h", "\x1b[?25l"];

export function startTerminal(scratch: Scratch, args: string[], options: TerminalOptions = {}): TestTerminal {
  const size = { cols: options.columns ?? 100, rows: options.rows ?? 30 };
  const emulator = new xterm.Terminal({
    ...size,
    scrollback: 10_000,
    allowProposedApi: true,
    windowOptions: { pushTitle: true, popTitle: true },
  });
  const decoder = new TextDecoder();
  let raw = "";

  const { shell, program = HARU } = options;
  const child = Bun.spawn([...(shell ? ["sh", "-c", shell, "sh"] : []), program, ...args], {
    cwd: scratch.project,
    env: { ...scratch.env, TERM: "xterm-256color", ...options.env },
    terminal: {
      ...size,
      data(_, bytes) {
        const text = decoder.decode(bytes, { stream: true });
        options.onOutput?.(text);
        emulator.write(text, () => {
          raw += text;
        });
      },
    },
  });
  const pty = child.terminal;
  if (!pty) throw new Error("No pseudo-terminal could be opened.");

  emulator.onData((answer) => {
    if (!pty.closed) pty.write(answer);
  });
  const watched = watch(emulator, options.background);
  const mouse = (button: number, { column, row }: Place, end = "M"): string =>
    `\x1b[<${button};${column + 1};${row + 1}${end}`;

  const exited = child.exited.then(async (code) => {
    // The exit can be reported before the last output is read.
    await Bun.sleep(5 * POLL_MS);
    await new Promise<void>((resolve) => emulator.write("", resolve));
    return code;
  });

  const screen = (): string => {
    const buffer = emulator.buffer.active;
    // The alternate screen keeps, out of sight, the cells that a narrower window cut off.
    const lines = Array.from({ length: buffer.length }, (_, row) =>
      buffer.getLine(row)?.translateToString(true, 0, emulator.cols),
    );
    return lines
      .map((line) => line?.trimEnd())
      .join("\n")
      .trimEnd();
  };

  return {
    pid: child.pid,
    exited,
    screen,
    type: (text) => void pty.write(text),
    raw: () => raw,
    cells: () => cellsOf(emulator),
    isWrapped: (row) => emulator.buffer.active.getLine(row)?.isWrapped ?? false,
    title: () => watched.title,
    copied: () => [...watched.copied],
    wheel: (direction, notches = 1) =>
      void pty.write(mouse(direction === "up" ? 64 : 65, { column: 0, row: 0 }).repeat(notches)),
    click: (at, times = 1) => void pty.write((mouse(0, at) + mouse(0, at, "m")).repeat(times)),
    drag: (from, to) => void pty.write(mouse(0, from) + mouse(32, to) + mouse(0, to, "m")),
    modes: () => ({
      alternateScreen: emulator.buffer.active.type === "alternate",
      bracketedPaste: emulator.modes.bracketedPasteMode,
      mouse: emulator.modes.mouseTrackingMode !== "none",
      focus: emulator.modes.sendFocusMode,
      keyboard: [...watched.keyboard],
    }),
    find(text) {
      for (const [row, cells] of cellsOf(emulator).entries()) {
        const rest = (column: number): string =>
          cells
            .slice(column)
            .map((cell) => cell.text)
            .join("");
        const column = cells.findIndex((cell, at) => cell.width > 0 && rest(at).startsWith(text));
        if (column >= 0) return { column, row };
      }
      throw new Error(`The window does not show ${text}:\n\n${screen()}`);
    },
    hangUp: () => pty.close(),
    async waitFor(expected) {
      const deadline = performance.now() + WAIT_MS;
      while (!matches(screen(), expected)) {
        if (performance.now() > deadline) throw new Error(`The terminal never showed ${expected}:\n\n${screen()}`);
        await Bun.sleep(POLL_MS);
      }
      return screen();
    },
    cursor() {
      const { cursorX, cursorY, baseY } = emulator.buffer.active;
      const visible = raw.lastIndexOf(SHOW_CURSOR) >= raw.lastIndexOf(HIDE_CURSOR);
      return { column: cursorX, row: baseY + cursorY, visible };
    },
    resize(columns, rows) {
      emulator.resize(columns, rows);
      pty.resize(columns, rows);
    },
    async [Symbol.asyncDispose]() {
      // haru gets the chance to end its own commands first.
      child.kill("SIGTERM");
      const overdue = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
      await exited;
      clearTimeout(overdue);
      if (!pty.closed) pty.close();
      emulator.dispose();
    },
  };
}

function matches(screen: string, expected: string | RegExp | ((screen: string) => boolean)): boolean {
  if (typeof expected === "function") return expected(screen);
  return typeof expected === "string" ? screen.includes(expected) : screen.search(expected) >= 0;
}
