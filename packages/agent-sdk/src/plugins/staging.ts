import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { lstat, mkdir, mkdtemp, readdir, realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { unlessAborted, WATCH_PATTERN, WatchedProcess } from "@haru/agent-core";
import type { PluginContext } from "./context.ts";
import { pluginsPath } from "./layout.ts";
import { plainLine, withoutCredentials } from "./text.ts";

export const MAX_MIB = 256;
export const MAX_FILES = 50_000;
const MAX_MINUTES = 5;
const MEASURE_EVERY_MS = 500;
const KEPT_OUTPUT = 8192;

/** A folder to fetch into, beside the store, so that a finished copy can be renamed into place. */
export class Stage {
  readonly folder: string;
  readonly context: PluginContext;
  /** Aborts when the user interrupts, or the fetch takes too long or too much room. */
  readonly signal: AbortSignal;
  readonly #limits = new AbortController();
  readonly #mark = `HARU_FETCH_${randomBytes(8).toString("hex")}`;
  readonly #deadline: NodeJS.Timeout;
  /** Ends every program that was started, also if haru is killed. */
  #watcher: WatchedProcess | undefined;

  static async use<T>(context: PluginContext, work: (stage: Stage) => Promise<T>): Promise<T> {
    const parent = pluginsPath(context.homes.haruHome, "staging");
    await mkdir(parent, { recursive: true, mode: 0o700 });
    const stage = new Stage(await realpath(await mkdtemp(join(parent, "fetch-"))), context);
    try {
      return await work(stage);
    } finally {
      clearTimeout(stage.#deadline);
      await stage.#watcher?.stop();
      await rm(stage.folder, { recursive: true, force: true });
    }
  }

  private constructor(folder: string, context: PluginContext) {
    this.folder = folder;
    this.context = context;
    this.signal = AbortSignal.any([context.signal, this.#limits.signal]);
    const giveUp = (): void => this.#limits.abort(new Error(`Fetching took more than ${MAX_MINUTES} minutes.`));
    this.#deadline = setTimeout(giveUp, MAX_MINUTES * 60_000);
  }

  /** Runs a program with no terminal, and gives its output. An undefined variable is taken out of its environment. */
  async run(program: string, args: string[], variables: Record<string, string | undefined> = {}): Promise<string> {
    this.signal.throwIfAborted();
    const place = { cwd: "/", env: { PATH: `${this.context.env.PATH ?? ""}:/usr/bin:/bin` } };
    this.#watcher ??= new WatchedProcess(WATCH_PATTERN, [`${this.#mark}[=]`], place, "ignore");
    const env = { ...this.context.env, ...variables, [this.#mark]: "1" };
    const child = spawn(program, args, { cwd: this.folder, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    let [output, errors] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (piece: string) => {
      output = (output + piece).slice(-KEPT_OUTPUT);
    });
    child.stderr.setEncoding("utf8").on("data", (piece: string) => {
      errors = (errors + piece).slice(-KEPT_OUTPUT);
      const step = [...piece.matchAll(/(Receiving objects|Resolving deltas): +\d+%/g)].at(-1);
      if (step) this.context.progress(plainLine(step[0]));
    });

    const ended = new Promise<number | null>((resolve, reject) => {
      child.on("close", resolve).on("error", () => reject(new Error(`This needs ${program}, which could not start.`)));
    });
    const measuring = setInterval(() => void this.#measure(), MEASURE_EVERY_MS);
    try {
      if ((await unlessAborted(ended, this.signal)) === 0) return output.trim();
      throw new Error(`${program} failed: ${complaintIn(errors)}`);
    } finally {
      clearInterval(measuring);
    }
  }

  /** A download and its unpacked copy are there together. */
  async #measure(): Promise<void> {
    const entries = await readdir(this.folder, { recursive: true, withFileTypes: true }).catch(() => []);
    let bytes = 0;
    for (const { parentPath, name } of entries.slice(0, 2 * MAX_FILES)) {
      bytes += (await lstat(join(parentPath, name)).catch(() => undefined))?.size ?? 0;
    }
    if (bytes > 2 * MAX_MIB * 2 ** 20 || entries.length > 2 * MAX_FILES) this.#limits.abort(tooLarge());
  }
}

export function tooLarge(): Error {
  return new Error(`It is larger than ${MAX_MIB} MiB or ${MAX_FILES} files.`);
}

function complaintIn(errors: string): string {
  const lines = errors.split(/[\r\n]+/).filter((line) => /\S/.test(line) && !/\d+% \(|complete log/.test(line));
  return plainLine(withoutCredentials(lines.slice(0, 4).join(" "))) || "it gave no reason.";
}
