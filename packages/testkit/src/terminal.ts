import xterm from "@xterm/headless";
import { HARU } from "./run-haru.ts";
import type { Scratch } from "./scratch.ts";

export interface TerminalOptions {
  /** Added to the scratch environment. Nothing is inherited. */
  env?: Record<string, string>;
  columns?: number;
  rows?: number;
  /** A `sh` script to run instead, in which `"$@"` starts haru. */
  shell?: string;
}

export interface Cursor {
  /** Zero-based, in cells. */
  column: number;
  /** An index into the lines of `screen()`. */
  row: number;
  visible: boolean;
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
  const emulator = new xterm.Terminal({ ...size, scrollback: 10_000, allowProposedApi: true });
  const decoder = new TextDecoder();
  let raw = "";

  const child = Bun.spawn([...(options.shell ? ["sh", "-c", options.shell, "sh"] : []), HARU, ...args], {
    cwd: scratch.project,
    env: { ...scratch.env, TERM: "xterm-256color", ...options.env },
    terminal: {
      ...size,
      data(_, bytes) {
        const text = decoder.decode(bytes, { stream: true });
        emulator.write(text, () => {
          raw += text;
        });
      },
    },
  });
  const pty = child.terminal;
  if (!pty) throw new Error("No pseudo-terminal could be opened.");

  const exited = child.exited.then(async (code) => {
    // The exit can be reported before the last output is read.
    await Bun.sleep(5 * POLL_MS);
    await new Promise<void>((resolve) => emulator.write("", resolve));
    return code;
  });

  const screen = (): string => {
    const buffer = emulator.buffer.active;
    const lines = Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row)?.translateToString(true));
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
