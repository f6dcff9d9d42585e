import { type Agent, messageOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Outcome } from "../programs/types.ts";
import { notRun } from "../session/outcomes.ts";
import { runWorkflow, type WorkflowRequest } from "./run.ts";

const STATUSES = { ok: "ok", partial: "ok", unknown: "unknown", failed: "error", running: "error" } as const;

/** For a skill that runs a workflow as it would another skill. Never throws. */
export async function runAsSkill(
  life: Life,
  agent: Agent,
  request: WorkflowRequest,
  signal: AbortSignal,
): Promise<Outcome> {
  try {
    const { workflow, status, text } = await runWorkflow(life, agent, request, signal);
    return { status: STATUSES[status], title: workflow, summary: text, data: { status }, suggestions: [], saved: [] };
  } catch (error) {
    return notRun("error", messageOf(error));
  }
}
