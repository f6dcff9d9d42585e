import xterm from "@xterm/headless";
import { cellsOf } from "./cells.ts";

/** The window of a terminal that has been sent this text. */
export async function emulate(
  text: string,
  cols: number,
  rows: number,
): Promise<{ lines: string[]; cursor: { x: number; y: number } }> {
  const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  await new Promise<void>((resolve) => emulator.write(text, resolve));
  const lines = cellsOf(emulator).map((cells) =>
    cells
      .map((cell) => cell.text)
      .join("")
      .trimEnd(),
  );
  const { cursorX: x, cursorY: y } = emulator.buffer.active;
  emulator.dispose();
  return { lines, cursor: { x, y } };
}

interface Watched {
  title: string;
  copied: string[];
  keyboard: number[];
}

/** Handles the sequences that the emulator leaves to its host. */
export function watch(emulator: xterm.Terminal, background: string | undefined): Watched {
  const watched: Watched = { title: "", copied: [], keyboard: [] };
  const titles: string[] = [];
  const { parser } = emulator;
  const handled =
    <Data>(handle: (data: Data) => void) =>
    (data: Data): boolean => {
      handle(data);
      return true;
    };
  parser.registerCsiHandler(
    { prefix: ">", final: "u" },
    handled(([flags]) => watched.keyboard.push(Number(flags))),
  );
  parser.registerCsiHandler(
    { prefix: "<", final: "u" },
    handled(() => watched.keyboard.pop()),
  );
  parser.registerCsiHandler(
    { final: "t" },
    handled(([action]) => {
      if (action === 22) titles.push(watched.title);
      if (action === 23) watched.title = titles.pop() ?? watched.title;
    }),
  );
  parser.registerOscHandler(
    52,
    handled((data) => watched.copied.push(Buffer.from(data.split(";")[1] ?? "", "base64").toString())),
  );
  parser.registerOscHandler(
    11,
    handled(() => background && emulator.input(`\x1b]11;${background}\x07`)),
  );
  emulator.onTitleChange((title) => {
    watched.title = title;
  });
  return watched;
}
