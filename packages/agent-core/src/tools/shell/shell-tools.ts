import * as z from "zod";
import type { Tool, Workspace } from "../tool.ts";
import type { Job, Shell } from "./shell.ts";

export type { Job };

export interface ShellTools {
  tools: Tool[];
  /** Where the next command will start. */
  directory(): string;
  jobs(): Job[];
  /** Ends every process that the tools started. No command can run afterwards. */
  close(): Promise<void>;
}

type OpenShell = (signal: AbortSignal) => Promise<Shell>;

/** `jobsChanged` is called when a background job starts or ends. */
export function createShellTools(workspace: Workspace, jobsChanged: () => void = () => {}): ShellTools {
  let shell: Shell | undefined;
  let closing: Promise<void> | undefined;

  const open: OpenShell = async (signal) => {
    const { Shell } = await import("./shell.ts");
    if (closing) throw new Error("The session has ended, so nothing was run.");
    if (signal.aborted) throw new Error("Interrupted before it started.");
    shell ??= new Shell(workspace, jobsChanged);
    return shell;
  };

  return {
    tools: [bashTool(open), taskOutputTool(open), taskStopTool(open)],
    directory: () => shell?.directory ?? workspace.root,
    jobs: () => shell?.jobs ?? [],
    close: () => {
      closing ??= shell?.close() ?? Promise.resolve();
      return closing;
    },
  };
}

interface BashInput {
  command: string;
  description?: string;
  timeout?: number;
  run_in_background?: boolean;
}

function bashTool(open: OpenShell): Tool<BashInput> {
  return {
    name: "Bash",
    description:
      "Run a bash command, with no stdin or terminal. The working directory persists; variables do not. " +
      "For files prefer Read, Edit, Glob and Grep.",
    input: z.object({
      command: z.string().min(1),
      description: z.string().optional().describe("What it does, in a few words"),
      timeout: z.number().min(0).optional().describe("ms; default 120000, max 600000"),
      run_in_background: z.boolean().optional().describe("For servers and long jobs: no timeout, returns a task id"),
    }),
    tier: "destructive",
    subject: ({ command }) => command,
    run: async ({ command, timeout, run_in_background }, context) => {
      const shell = await open(context.signal);
      return run_in_background ? shell.startTask(command) : shell.run(command, timeout, context);
    },
  };
}

interface TaskOutputInput {
  task_id: string;
  block?: boolean;
  timeout?: number;
}

const DEFAULT_WAIT_MS = 30_000;

function taskOutputTool(open: OpenShell): Tool<TaskOutputInput> {
  return {
    name: "TaskOutput",
    description: "Get a background task's status and its output since the last read.",
    input: z.object({
      task_id: z.string(),
      block: z.boolean().optional().describe("Wait for it to end"),
      timeout: z.number().min(0).optional().describe("ms to wait; default 30000"),
    }),
    tier: "read",
    subject: ({ task_id }) => task_id,
    run: async ({ task_id, timeout, block = timeout !== undefined }, { signal }) =>
      (await open(signal)).readTask(task_id, block ? (timeout ?? DEFAULT_WAIT_MS) : 0, signal),
  };
}

function taskStopTool(open: OpenShell): Tool<{ task_id: string }> {
  return {
    name: "TaskStop",
    description: "Stop a background task and all it started.",
    input: z.object({ task_id: z.string() }),
    tier: "write",
    subject: ({ task_id }) => task_id,
    paths: async () => [],
    run: async ({ task_id }, { signal }) => (await open(signal)).stopTask(task_id),
  };
}
