import {
  HARU,
  type ModelServer,
  type Scratch,
  startTerminal,
  type TestTerminal,
} from "../packages/testkit/src/index.ts";

/** How to start an interactive program. */
export interface Launch {
  program: string;
  args: string[];
  env: Record<string, string>;
  /** What it writes when it draws its prompt. */
  prompt: string;
}

export interface Window extends AsyncDisposable {
  terminal: TestTerminal;
  /** From the start of the process until its prompt was written. */
  promptMs: number;
  /** Types a syllable that is not on the screen, and gives the time until it is written back. */
  echo(): Promise<number>;
  /** How many frames haru has drawn. */
  frames(): number;
}

const [COLUMNS, ROWS] = [120, 40];
const WAIT_MS = 20_000;
const FRAME_START = "\x1b[?2026h";
/** Syllables from 쀀 on, which no word has. */
const [FIRST_KEY, KEYS] = [0xc000, 150];

export function haruLaunch(server: Pick<ModelServer, "env">, ...args: string[]): Launch {
  return { program: HARU, args: ["--model", "anthropic/claude-sonnet-5-6", ...args], env: server.env, prompt: "❯" };
}

/** Resolves at the prompt. Times are taken as the bytes are read, so they hold no polling and no emulation. */
export async function openWindow(scratch: Scratch, { program, args, env, prompt }: Launch): Promise<Window> {
  let hear: ((output: string) => void) | undefined;
  let [frames, typed] = [0, 0];
  const onOutput = (output: string): void => {
    hear?.(output);
    frames += output.split(FRAME_START).length - 1;
  };
  const written = (text: string): Promise<number> =>
    new Promise((resolve, reject) => {
      const fail = (): void => reject(new Error(`${program} never wrote ${text}:\n\n${terminal.screen()}`));
      const overdue = setTimeout(fail, WAIT_MS);
      let tail = "";
      hear = (output) => {
        tail = tail.slice(-text.length) + output;
        if (!tail.includes(text)) return;
        resolve(performance.now());
        clearTimeout(overdue);
        hear = undefined;
      };
    });

  const size = { columns: COLUMNS, rows: ROWS };
  const startedAt = performance.now();
  const terminal = startTerminal(scratch, args, { ...size, program, env, onOutput, background: "rgb:0000/0000/0000" });
  const drawnAt = await written(prompt).catch(async (error: unknown) => {
    await terminal[Symbol.asyncDispose]();
    throw error;
  });
  return {
    terminal,
    promptMs: drawnAt - startedAt,
    frames: () => frames,
    async echo() {
      const key = String.fromCharCode(FIRST_KEY + (typed++ % KEYS));
      // Ctrl+U clears the line before a syllable comes round again.
      const keys = typed % (KEYS / 3) === 0 ? `\x15${key}` : key;
      const [echoed, sentAt] = [written(key), performance.now()];
      terminal.type(keys);
      return (await echoed) - sentAt;
    },
    [Symbol.asyncDispose]: terminal[Symbol.asyncDispose],
  };
}
