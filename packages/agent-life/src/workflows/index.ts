import type { Agent } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { ListedWorkflow } from "./list.ts";
import type { WorkflowReport } from "./report.ts";
import type { WorkflowRequest } from "./run.ts";

// The package's entry is loaded at every start, so these load their work on first use.

export type { StepReport } from "./report.ts";
export { type WorkflowFlags, wishesOf } from "./wishes.ts";
export type { ListedWorkflow, WorkflowReport, WorkflowRequest };

export async function runWorkflow(
  life: Life,
  agent: Agent,
  request: WorkflowRequest,
  signal: AbortSignal,
): Promise<WorkflowReport> {
  return (await import("./run.ts")).runWorkflow(life, agent, request, signal);
}

export async function listWorkflows(life: Life): Promise<{ workflows: ListedWorkflow[]; text: string }> {
  return (await import("./list.ts")).listWorkflows(life);
}
