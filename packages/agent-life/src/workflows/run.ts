import { type Agent, type Approval, type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import { type Say, sayIn } from "../builtin/items.ts";
import type { Life } from "../context.ts";
import { withKnown } from "../routing/asking.ts";
import { localeIn } from "../session/calls.ts";
import { runSkill } from "../session/run-skill.ts";
import { readWorkflow, type Step } from "./definition.ts";
import { findWorkflow } from "./files.ts";
import { alone, digestOf, type RunRecord, readRun, type StepRecord, saveRun } from "./records.ts";
import { fill, valueAt } from "./references.ts";
import { reportOf, type WorkflowReport } from "./report.ts";
import { planRun, type Wishes } from "./resume.ts";

export interface WorkflowRequest extends Wishes {
  name: string;
  /** For each step. */
  approval: Approval;
}

type Result = Pick<StepRecord, "status" | "result">;

/** Runs a workflow, or resumes it. It throws if no step may start, or if the run cannot be recorded. */
export async function runWorkflow(
  life: Life,
  agent: Agent,
  request: WorkflowRequest,
  signal: AbortSignal,
): Promise<WorkflowReport> {
  const { haruHome } = life.host.setup.homes;
  const say = sayIn(localeIn(life));
  const workflow = await readWorkflow(findWorkflow(haruHome, request.name), await life.programs.list(localeIn(life)));
  const { name, steps } = workflow;
  const busy = new Error(say(`${name} is already running.`, `${name} 워크플로가 이미 실행 중입니다.`));

  return alone(haruHome, name, busy, async () => {
    const last = request.restart ? undefined : await readRun(haruHome, name);
    const { args, kept, resumes } = planRun(workflow, last, request, say);
    const run: RunRecord = {
      version: 1,
      started: resumes ?? new Date().toISOString(),
      status: "running",
      args,
      steps: [...kept],
    };
    let isStopped = false;
    for (const step of steps.filter(({ id }) => !kept.some((record) => record.id === id))) {
      isStopped ||= signal.aborted;
      if (isStopped) break;
      const hasSideEffect = step.program?.manifest.hasSideEffect ?? false;
      const record = { id: step.id, digest: digestOf(step), hasSideEffect };
      const start = async (args: JsonObject): Promise<Result> => {
        const pledged: StepRecord[] = hasSideEffect ? [{ ...record, status: "unknown" }] : [];
        await saveRun(haruHome, name, { ...run, steps: [...run.steps, ...pledged] });
        const call = { id: step.skill, args, approval: request.approval };
        const { status, title, summary, data } = await runSkill(life, agent, call, signal);
        return { status, result: { title, summary, data } };
      };
      const ending = await argumentsFor(life, step, run, say).then(start, failure);
      run.steps.push({ ...record, ...ending });
      await saveRun(haruHome, name, run);
      isStopped = !hasResult(ending) && (!step.isOptional || signal.aborted);
    }
    run.status = statusOf(run.steps, isStopped);
    await saveRun(haruHome, name, run);
    return reportOf(workflow, run, kept, say);
  });
}

function failure(error: unknown): Result {
  return { status: "error", result: { title: "", summary: messageOf(error), data: {} } };
}

function hasResult({ status }: Result): boolean {
  return status === "ok" || status === "skipped";
}

function statusOf(steps: StepRecord[], isStopped: boolean): RunRecord["status"] {
  if (steps.some(({ status }) => status === "unknown")) return "unknown";
  return isStopped ? "failed" : steps.every(hasResult) ? "ok" : "partial";
}

async function argumentsFor(life: Life, { skill, args, program }: Step, run: RunRecord, say: Say): Promise<JsonObject> {
  if (!program) throw new Error(`There is no program skill ${skill}.`);
  const filled = fill(args, (path, isWhole) => lookUp(path, isWhole, run, say)) as JsonObject;
  // Were it asked for, the answer would run the skill outside the workflow, and a resumed run would repeat it.
  const known = await withKnown(life, program.manifest, filled, []);
  if (known.missing.length === 0) return known.args;
  throw new Error(`Not run: ${skill} needs ${known.missing.map(({ name }) => name).join(", ")}.`);
}

function lookUp(path: string[], isWhole: boolean, run: RunRecord, say: Say): Json {
  const [root, id = "", field, ...rest] = path;
  const shown = `\${${path.join(".")}}`;
  const present = (value: Json | undefined): Json => {
    if (value === undefined) throw new Error(`Not run: ${shown} has no value.`);
    return value;
  };
  const step = run.steps.find((each) => each.id === id);
  if (root === "args" || !step) return present(valueAt(run.args, path.slice(1)));
  if (field === "status") return step.status;
  if (hasResult(step)) {
    if (!step.result) throw new Error(`Not run: the result of ${id} was too large to keep, so ${shown} is lost.`);
    return present(valueAt(step.result, [field ?? "", ...rest]));
  }
  // Words can say that something is missing. A number or a list cannot.
  if (isWhole && field === "data") throw new Error(`Not run: it needs ${shown}, and ${id} gave no result.`);
  return say(`[${id} is unavailable]`, `[${id}: 결과 없음]`);
}
