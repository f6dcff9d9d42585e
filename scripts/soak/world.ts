// One session under test: its project, its model server, and whichever haru has it open.
import { randomUUID } from "node:crypto";
import {
  Dice,
  type ModelServer,
  type RecordedRequest,
  type Scratch,
  type ScriptedReply,
  startModelServer,
} from "../../packages/testkit/src/index.ts";
import { checkProcesses, endProcesses, type Tree, Witness } from "./checks.ts";
import { Haru, type Line } from "./haru.ts";
import { isForSummary, summaryOf } from "./model.ts";
import { createProject } from "./work.ts";

export type Counts = Record<string, number>;

export const MODELS: string[] = [
  "anthropic/claude-sonnet-5-6",
  "openai/gpt-6.2-sol",
  "google/gemini-4-hydrogen",
  "local/qwen3",
];

export class World {
  readonly scratch: Scratch = createProject();
  readonly counts: Counts = {};
  readonly witness: Witness;
  /** The project as it stood before each prompt. */
  readonly trees = new Map<string, Tree>();
  /** What the server has yet to answer in this turn. */
  replies: ScriptedReply[] = [];
  dice = new Dice(0);
  haru: Haru | undefined;
  readonly #executable: string;
  readonly #sessionId = randomUUID();
  #server: ModelServer | undefined;
  #hasBegun = false;

  constructor(executable: string) {
    this.#executable = executable;
    this.witness = new Witness(this.scratch.home, this.#sessionId);
  }

  get requests(): RecordedRequest[] {
    return this.#server?.requests ?? [];
  }

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  /** The haru that is taking messages, or a new one. */
  async open(): Promise<Haru> {
    return this.haru ?? this.start();
  }

  async start(prompt?: string): Promise<Haru> {
    await this.close();
    this.#server ??= await startModelServer((request) => this.#answer(request));
    const args = ["--dangerously-skip-permissions", this.#hasBegun ? "--resume" : "--session-id", this.#sessionId];
    if (!this.#hasBegun || this.dice.oneIn(2)) args.push("--model", this.dice.pick(MODELS));
    if (this.#hasBegun) this.count("resumes");
    this.#hasBegun = true;
    const env = { ...this.scratch.env, ...this.#server.env, HARU_LLM_BACKEND: this.dice.pick(["sdk", "http"]) };
    const launch = { executable: this.#executable, args, cwd: this.scratch.project, env };
    this.haru = new Haru({ ...launch, onLine: (line) => this.#hear(line) }, prompt);
    return this.haru;
  }

  async close(signal?: NodeJS.Signals): Promise<void> {
    if (!this.haru) return;
    await this.haru.end(signal);
    this.haru = undefined;
    await checkProcesses(this.scratch.project);
  }

  /** Runs a slash command, now and then in a process of its own, and gives what it said. */
  async command(text: string): Promise<string> {
    const isAlone = this.dice.oneIn(8);
    const haru = await (isAlone ? this.start(text) : this.open());
    if (!isAlone) haru.say(text);
    const { result, errors, is_error } = await haru.result();
    if (isAlone) await this.close();
    const said = result ?? errors?.join("\n") ?? "";
    if (is_error && !/nothing to|no shorter than|already part of a summary/i.test(said))
      throw new Error(`${text} failed: ${said}`);
    return said;
  }

  checkRequests(): void {
    const [violation] = this.#server?.violations ?? [];
    if (violation) throw new Error(`A refused request: ${violation}`);
  }

  /** Leaves the files, which a failed run needs. */
  async stop(): Promise<void> {
    await this.haru?.end("SIGKILL");
    endProcesses(this.scratch.project);
    await this.#server?.[Symbol.asyncDispose]();
  }

  #answer(request: RecordedRequest): ScriptedReply {
    const reply = isForSummary(request) ? summaryOf(this.dice) : (this.replies.shift() ?? { text: "Done." });
    const fault = reply.fault ?? reply.error;
    if (fault) this.count(`faults: ${fault}`);
    else if (isForSummary(request)) this.count("summaries");
    else for (const what of ["rounds", `rounds: ${request.protocol}`]) this.count(what);
    return reply;
  }

  #hear(line: Line): void {
    this.witness.hear(line);
    if (line.subtype === "compact_boundary") this.count("compactions");
    for (const { type, is_error } of line.message?.content ?? []) {
      if (type === "tool_result") this.count(is_error ? "calls: failed" : "calls: done");
    }
  }
}
