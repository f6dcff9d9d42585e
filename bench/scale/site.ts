import { createScratch, type Scratch } from "../../packages/testkit/src/index.ts";
import { Newcomers } from "../isolation.ts";
import { ensure } from "../measure.ts";
import { cpuMilliseconds } from "../processes.ts";
import { LAST_REPLY, type ScriptServer, type Step } from "../script-server.ts";
import { haruLaunch, openWindow } from "../window.ts";

export interface Cost {
  ms: number;
  cpuMs: number;
  megabytes: number;
}

export interface Job {
  what: string;
  /** How many times more the job needs at ten times the size. */
  time: number;
  memory: number;
  run(site: Site): Promise<Cost>;
}

/** Something that can be large, and the jobs that are done on it. */
export interface Subject {
  title: string;
  /** The large size. The usual one is a tenth of it. */
  size: number;
  fill(site: Site): Promise<void> | void;
  jobs: Job[];
}

/** A project and a home of one size, in which haru is run. */
export class Site implements Disposable {
  readonly scratch: Scratch = createScratch();
  readonly size: number;
  readonly #program: string;
  readonly #server: ScriptServer;

  constructor(program: string, server: ScriptServer, size: number) {
    this.#program = program;
    this.#server = server;
    this.size = size;
  }

  /** One prompt with no interface, from start to exit. */
  async converse(steps: Step[], prompt = "Go.", ...flags: string[]): Promise<Cost> {
    const play = this.#server.play("Bash", steps);
    const cost = await this.command([...haruLaunch(this.#server).args, "-p", prompt, ...flags], LAST_REPLY);
    play.verify();
    return cost;
  }

  async command(args: string[], expected: string | ((output: string) => boolean)): Promise<Cost> {
    using processes = new Newcomers();
    const [env, start] = [{ ...this.scratch.env, ...this.#server.env }, performance.now()];
    const child = Bun.spawn([this.#program, ...args], { cwd: this.scratch.project, env, stderr: "pipe" });
    const texts = Promise.all([new Response(child.stdout).text(), new Response(child.stderr).text()]);
    const megabytes = await processes.peakDuring(child.exited);
    const ms = performance.now() - start;
    const [output, errors] = await texts;
    const isRight = typeof expected === "string" ? output.includes(expected) : expected(output);
    ensure(child.exitCode === 0 && isRight, `${expected}, but haru said: ${output.slice(0, 1000)}${errors}`);
    return { ms, cpuMs: Number(child.resourceUsage()?.cpuTime.total) / 1000, megabytes };
  }

  /** Opens the interface and types the keys. The cost is from its start until the screen shows the text. */
  async interact(keys: string, expected: string): Promise<Cost> {
    using processes = new Newcomers();
    const start = performance.now();
    await using window = await openWindow(this.scratch, { ...haruLaunch(this.#server), program: this.#program });
    window.terminal.type(keys);
    const megabytes = await processes.peakDuring(window.terminal.waitFor(expected));
    return { ms: performance.now() - start, cpuMs: cpuMilliseconds(window.terminal.pid), megabytes };
  }

  [Symbol.dispose](): void {
    this.scratch[Symbol.dispose]();
  }
}
