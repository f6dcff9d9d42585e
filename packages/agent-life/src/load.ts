import type { Agent } from "@haru/agent-sdk";
import type { Life } from "./context.ts";
import type { Home } from "./home.ts";
import type { LoadTranslator } from "./locale.ts";
import type { ListedWorkflow } from "./workflows/list.ts";
import type { WorkflowReport } from "./workflows/report.ts";
import type { WorkflowRequest } from "./workflows/run.ts";

// The package's entry is loaded at every start, and each of these only for its subcommand.

export type SkillManager = typeof import("./manage/index.ts");
export type Schedules = typeof import("./schedules/index.ts");

export function loadBackup(): Promise<typeof import("./backup/index.ts")> {
  return import("./backup/index.ts");
}

export function loadConnections(): Promise<typeof import("./connections/manage.ts")> {
  return import("./connections/manage.ts");
}

export function loadSchedules(): Promise<Schedules> {
  return import("./schedules/index.ts");
}

export function loadServe(): Promise<typeof import("./serve/serve.ts")> {
  return import("./serve/serve.ts");
}

export function loadService(): Promise<typeof import("./service/index.ts")> {
  return import("./service/index.ts");
}

export function loadSkillManager(): Promise<SkillManager> {
  return import("./manage/index.ts");
}

export function loadSupervised(): Promise<typeof import("./service/supervised.ts")> {
  return import("./service/supervised.ts");
}

export async function runServeWorker(home: Home, loadTranslator: LoadTranslator): Promise<void> {
  await (await import("./serve/worker/main.ts")).work(home, loadTranslator);
}

export async function runWorkflow(
  life: Life,
  agent: Agent,
  request: WorkflowRequest,
  signal: AbortSignal,
): Promise<WorkflowReport> {
  return (await import("./workflows/run.ts")).runWorkflow(life, agent, request, signal);
}

export async function listWorkflows(life: Life): Promise<{ workflows: ListedWorkflow[]; text: string }> {
  return (await import("./workflows/list.ts")).listWorkflows(life);
}
