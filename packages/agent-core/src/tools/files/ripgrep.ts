import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { headOf } from "../../model/text.ts";
import { megabytes } from "./wording.ts";

/** ripgrep holds a line whole, however long it is, and has no limit of its own. */
const MAX_MEMORY_BYTES = 512 * 2 ** 20;
const CHECK_MS = 50;

/** One line of ripgrep's output: a file, and the bytes that it printed about that file. */
export interface Hit {
  path: string;
  rest: Buffer;
}

/** Runs ripgrep in one folder, as often as a search needs. */
export class Ripgrep {
  /** Whether any run met a file or folder that it could not read. */
  metUnreadable = false;
  readonly #cwd: string;
  readonly #signal: AbortSignal;
  readonly #maxBytes: number;

  constructor(cwd: string, signal: AbortSignal, maxBytes: number = MAX_MEMORY_BYTES) {
    this.#cwd = cwd;
    this.#signal = signal;
    this.#maxBytes = maxBytes;
  }

  /** Streams the output. Leaving the loop early stops the process. */
  async *run(options: string[], pattern: string, targets: string[]): AsyncGenerator<Hit> {
    const { rgPath } = await import("@vscode/ripgrep");
    this.#signal.throwIfAborted();
    const format = ["--no-config", "--no-messages", "--null", "--with-filename", "--no-context-separator"];
    const child = spawn(rgPath, [...format, ...options, `--regexp=${pattern}`, "--", ...targets], {
      cwd: this.#cwd,
      env: {},
      stdio: ["ignore", "pipe", "pipe"],
      signal: this.#signal,
    });
    const closed = once(child, "close");
    // It is awaited below, unless the caller has left by then.
    closed.catch(() => {});
    let complaint = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint = headOf(complaint + text, 2000);
    });
    let isTooLarge = false;
    const check = setInterval(async () => {
      if ((await heapBytesOf(child.pid)) > this.#maxBytes) isTooLarge = child.kill() || isTooLarge;
    }, CHECK_MS);
    try {
      yield* hitsIn(child.stdout);
      const [code] = await closed;
      if (code === 0 || code === 1) return;
      if (isTooLarge) {
        throw new Error(
          `The search was stopped at its limit of ${megabytes(this.#maxBytes)} of memory: a file has a huge line, or ` +
            "is too large for multiline. Leave it out with path or type, or split its lines with `fold` in Bash.",
        );
      }
      if (code !== 2 || complaint)
        throw new Error(inFieldTerms(complaint) || "ripgrep was stopped before it finished.");
      this.metUnreadable = true;
    } finally {
      clearInterval(check);
      child.kill();
    }
  }
}

/** Zero where there is no /proc to tell. */
async function heapBytesOf(pid: number | undefined): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  return Number(/^RssAnon:\s+(\d+)/m.exec(status)?.[1] ?? 0) * 1024;
}

/** ripgrep's advice names its flags, which the model cannot pass. */
function inFieldTerms(complaint: string): string {
  return complaint
    .replace(/Consider enabling multiline mode[\s\S]*/, "Set multiline to true to match across lines.")
    .replace(/Consider enabling PCRE2[\s\S]*/, "Rewrite the pattern without look-around or backreferences.")
    .replace(/Consider enabling text mode[\s\S]*/, "Give the binary file as path to search it.")
    .trim();
}

/** Each record is a path, NUL, and a line. A path may itself hold a line feed. */
async function* hitsIn(output: AsyncIterable<Buffer>): AsyncGenerator<Hit> {
  let pending: Buffer = Buffer.alloc(0);
  for await (const chunk of output) {
    pending = Buffer.concat([pending, chunk]);
    for (;;) {
      const pathEnd = pending.indexOf(0);
      const end = pathEnd < 0 ? -1 : pending.indexOf("\n", pathEnd);
      if (end < 0) break;
      yield {
        path: pending.toString("utf8", 0, pathEnd).replace(BINARY_NOTICES, ""),
        rest: pending.subarray(pathEnd + 1, end),
      };
      pending = pending.subarray(end + 1);
    }
  }
}

/** ripgrep prints these without a NUL, so they arrive at the front of the next path. */
const BINARY_NOTICES = /^(.*\(found "\\0" byte around offset \d+\)\n)+/;
