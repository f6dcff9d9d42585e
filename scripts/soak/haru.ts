// One haru process, as the program that drives it sees it.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** The parts of a stream-json line that a soak reads. */
export interface Line {
  type: string;
  subtype?: string;
  result?: string;
  errors?: string[];
  is_error?: boolean;
  response?: { subtype: string; error?: string };
  message?: { content: { type: string; text?: string; tool_use_id?: string; is_error?: boolean }[] };
}

export interface Launch {
  executable: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  onLine(line: Line): void;
}

export async function until(what: string, isSo: () => unknown, patienceMs: number = PATIENCE_MS): Promise<void> {
  for (const deadline = Date.now() + patienceMs; !isSo(); await sleep(2)) {
    if (Date.now() > deadline) throw new Error(`A hang: waited ${patienceMs / 1000} s for ${what}.`);
  }
}

export class Haru {
  readonly child: ChildProcessWithoutNullStreams;
  readonly results: Line[] = [];
  hasEnded = false;
  stderr = "";
  readonly #responses: Line[] = [];

  /** With a `prompt` it runs that alone. Without one it takes messages until its input ends. */
  constructor({ executable, args, cwd, env, onLine }: Launch, prompt?: string) {
    const input = prompt === undefined ? ["--input-format", "stream-json"] : [prompt];
    this.child = spawn(executable, ["-p", ...input, "--output-format", "stream-json", ...args], { cwd, env });
    this.child.stdin.on("error", () => {});
    if (prompt !== undefined) this.child.stdin.end();
    this.child.stderr.on("data", (chunk) => {
      this.stderr += chunk;
    });
    this.child.on("close", () => {
      this.hasEnded = true;
    });
    createInterface({ input: this.child.stdout }).on("line", (text) => {
      // A kill can tear the last line.
      if (this.child.killed && !isJson(text)) return;
      const line: Line = JSON.parse(text);
      onLine(line);
      if (line.type === "result") this.results.push(line);
      if (line.type === "control_response") this.#responses.push(line);
    });
  }

  say(content: string): void {
    this.#send({ type: "user", message: { role: "user", content } });
  }

  async control(request: { subtype: string; model?: string }): Promise<void> {
    this.#send({ type: "control_request", request_id: crypto.randomUUID(), request });
    const { response } = await this.#next(this.#responses, `the answer to ${request.subtype}`);
    if (response?.subtype !== "success") throw new Error(`${request.subtype} failed: ${response?.error}`);
  }

  result(): Promise<Line> {
    return this.#next(this.results, "a result");
  }

  async end(signal?: NodeJS.Signals): Promise<void> {
    if (signal) this.child.kill(signal);
    else this.child.stdin.end();
    await until("haru to exit", () => this.hasEnded);
  }

  async #next(lines: Line[], what: string): Promise<Line> {
    await until(what, () => lines.length > 0 || this.hasEnded);
    const line = lines.shift();
    if (!line) throw new Error(`haru exited without ${what}: ${this.stderr}`);
    return line;
  }

  #send(line: object): void {
    this.child.stdin.write(`${JSON.stringify(line)}\n`);
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
