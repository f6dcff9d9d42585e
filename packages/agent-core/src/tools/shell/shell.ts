import { tailOf } from "../../model/text.ts";
import type { ToolOutput } from "../../model/tool-result.ts";
import { CappedOutput } from "../output.ts";
import type { ToolContext, Workspace } from "../tool.ts";
import { Progress } from "./progress.ts";
import { describeExit, resultText } from "./result-text.ts";
import { Runner, type RunningCommand } from "./runner.ts";
import { timeoutFor, waitFor } from "./waiting.ts";
import { WorkingDirectory } from "./working-directory.ts";

/** A command in the background. */
export interface Job {
  id: string;
  command: string;
  /** `Running`, `Stopped`, or how it exited. */
  status: string;
  isRunning: boolean;
  /** As `Date.now()` gives it. */
  startedAt: number;
  /** The end of its output. */
  tail: string;
}

const TAIL_LENGTH = 500;

interface Task {
  command: string;
  startedAt: number;
  tail(): string;
  running: RunningCommand;
  status: string;
  /** Hands over what was printed since the last time. */
  takeOutput(): CappedOutput;
}

/** What lasts between a session's commands: the working directory and the background tasks. */
export class Shell {
  readonly #workspace: Workspace;
  readonly #runner: Runner;
  readonly #directory: WorkingDirectory;
  readonly #tasks = new Map<string, Task>();

  readonly #jobsChanged: () => void;

  constructor(workspace: Workspace, jobsChanged: () => void) {
    this.#jobsChanged = jobsChanged;
    this.#workspace = workspace;
    this.#runner = new Runner(workspace.env);
    this.#directory = new WorkingDirectory(workspace.root);
  }

  get directory(): string {
    return this.#directory.current;
  }

  get jobs(): Job[] {
    return [...this.#tasks].map(([id, { command, status, startedAt, tail }]) => {
      return { id, command, status, isRunning: status === "Running", startedAt, tail: tail() };
    });
  }

  async run(command: string, timeout: number | undefined, context: ToolContext): Promise<ToolOutput> {
    const timeoutMs = timeoutFor(timeout, this.#workspace.env);
    const cwd = this.#directory.require();
    const output = new CappedOutput(this.#workspace.outputDir);
    const progress = new Progress((text) => context.progress(text));
    let isListening = true;
    const running = await this.#runner.start(command, cwd, (text) => {
      if (!isListening) return;
      output.append(text);
      progress.append(text);
    });

    const result = await waitFor(running.ended, timeoutMs, context.signal);
    if (result !== "ended") await running.stop();
    const ending = await running.ended;
    isListening = false;
    progress.flush();

    const exitCode = result === "ended" ? ending.exitCode : null;
    const status = {
      ended: exitCode === 0 ? undefined : describeExit(exitCode),
      timeout: `Timed out after ${timeoutMs} ms and was stopped. For long work, use run_in_background.`,
      aborted: "Interrupted before it finished.",
    }[result];
    const notice = this.#directory.moveTo(ending.directory ?? cwd);
    this.#runner.prepare(this.#directory.current);
    return {
      content: resultText(status, output, notice),
      isError: exitCode !== 0,
      details: { type: "command", command, exitCode },
    };
  }

  async startTask(command: string): Promise<ToolOutput> {
    let unread = new CappedOutput(this.#workspace.outputDir);
    let tail = "";
    const running = await this.#runner.start(command, this.#directory.require(), (text) => {
      unread.append(text);
      tail = tailOf(tail + text, TAIL_LENGTH);
    });
    const task: Task = {
      command,
      startedAt: Date.now(),
      tail: () => tail,
      running,
      status: "Running",
      takeOutput: () => {
        const taken = unread;
        unread = new CappedOutput(this.#workspace.outputDir);
        return taken;
      },
    };
    void running.ended.then(({ exitCode }) => {
      if (task.status === "Running") task.status = describeExit(exitCode);
      this.#jobsChanged();
    });
    // Random, so that an id from before a session was resumed cannot name a different task.
    const id = `b${crypto.randomUUID().slice(0, 8)}`;
    this.#tasks.set(id, task);
    this.#jobsChanged();
    return {
      content: [{ type: "text", text: `Started task ${id}. Read it with TaskOutput, end it with TaskStop.` }],
      details: { type: "command", command, exitCode: null, jobId: id },
    };
  }

  async readTask(id: string, waitMs: number, signal: AbortSignal): Promise<ToolOutput> {
    const task = this.#task(id);
    if (waitMs) await waitFor(task.running.ended, timeoutFor(waitMs, this.#workspace.env), signal);
    return report(task);
  }

  async stopTask(id: string): Promise<ToolOutput> {
    const task = this.#task(id);
    if (task.status === "Running") task.status = "Stopped";
    await task.running.stop();
    return report(task);
  }

  async close(): Promise<void> {
    await this.#runner.close();
    for (const task of this.#tasks.values()) task.takeOutput().discard();
  }

  #task(id: string): Task {
    const task = this.#tasks.get(id);
    if (task) return task;
    throw new Error(`There is no task ${id}. Known tasks: ${[...this.#tasks.keys()].join(", ") || "none"}.`);
  }
}

function report(task: Task): ToolOutput {
  return { content: resultText(task.status, task.takeOutput()), details: { type: "summary", text: task.status } };
}
