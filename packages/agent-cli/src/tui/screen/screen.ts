import type { Key } from "../input/keys.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Canvas } from "../theme.ts";

/** What one frame is drawn with. `canvas` and `markdown` keep their identity for as long as they hold. */
export interface Frame {
  canvas: Canvas;
  markdown: Markdown;
  rows: number;
  now: number;
}

/** What a screen draws on. */
export interface Stage {
  terminal: Terminal;
  paintsCaret: boolean;
  copy(text: string): Promise<void>;
  crash(error: unknown): void;
}

/** One way to lay the controller's state out on the terminal. */
export interface Screen {
  draw(frame: Frame): void;
  /** Whether the key was the screen's own. */
  press(key: Key): boolean;
  /** Removes whatever can be drawn again. The next frame is drawn whole. */
  erase(): void;
  /** Leaves only what should outlast haru. */
  close(frame: Frame): void;
}
