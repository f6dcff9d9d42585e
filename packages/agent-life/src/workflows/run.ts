import { type Agent, type Approval, type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import { whyMissing } from "../connections/skill-owner.ts";
import { connectedServices } from "../connections/store.ts";
import type { Life } from "../context.ts";
import { type Say, sayIn } from "../locale.ts";
import type { Outcome } from "../programs/types.ts";
import { withKnown } from "../routing/asking.ts";
import { localeIn } from "../session/calls.ts";
import { runSkill } from "../session/run-skill.ts";
import { readWorkflow, type Step, type Workflow } from "./definition.ts";
import { findWorkflow } from "./files.ts";
import { alone, digestOf, type RunRecord, readRun, type StepRecord, saveRun } from "./records.ts";
import { fill, valueAt } from "./references.ts";
import { reportOf, type WorkflowReport } from "./report.ts";
import { planRun, type Wishes } from "./resume.ts";

export interface WorkflowRequest extends Wishes {
  name: string;
  /** For each step. */
  approval: Approval;
  /** How many skills are running above it. */
  depth?: number;
  /** For a workflow that names none. */
  zone?: string;
}

type Result = Pick<StepRecord, "status" | "result">;

const NOT_CONNECTED: Result = { status: "skipped", result: { title: "", summary: "", data: {} } };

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
  const connected = await connectedServices(haruHome);
  const busy = new Error(say(`${name} is already running.`, `${name} 워크플로가 이미 실행 중입니다.`));

  return alone(haruHome, name, busy, async () => {
    const last = request.restart || !workflow.resumes ? undefined : await readRun(haruHome, name);
    const { args, kept, resumes } = planRun(workflow, last, request, say);
    await giveBackUnseen(haruHome, workflow, kept, signal);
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
        const { approval, depth } = request;
        const call = { id: step.skill, args, approval, depth, zone: workflow.zone ?? request.zone };
        return inTime(step, signal, say, (limited) => runSkill(life, agent, call, limited));
      };
      const ending =
        step.needs && !connected.has(step.needs)
          ? NOT_CONNECTED
          : await argumentsFor(life, step, workflow, run, say).then(start, failure);
      run.steps.push({ ...record, ...ending });
      await saveRun(haruHome, name, run);
      isStopped = !hasResult(ending) && (!step.isOptional || signal.aborted);
    }
    run.status = statusOf(run.steps, isStopped);
    await saveRun(haruHome, name, run);
    return reportOf(workflow, run, kept, say);
  });
}

/** An unfinished run may have been shown to nobody, so what its reads used up, such as news, is theirs to give again. */
async function giveBackUnseen(
  haruHome: string,
  { name, steps }: Workflow,
  kept: StepRecord[],
  signal: AbortSignal,
): Promise<void> {
  // Neither a broken record nor a broken source may keep a fresh run from starting.
  const last = await readRun(haruHome, name).catch(() => undefined);
  for (const { id, result } of last?.steps ?? []) {
    const source = steps.find((step) => step.id === id)?.program?.source;
    if (!result || !source || "folder" in source || kept.some((record) => record.id === id)) continue;
    await source.takeBack?.(result.data, haruHome, signal).catch(() => {});
  }
}

async function inTime(
  { timeoutMs }: Step,
  signal: AbortSignal,
  say: Say,
  work: (signal: AbortSignal) => Promise<Outcome>,
): Promise<Result> {
  const limit = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  const { status, title, summary, data } = await work(limit ? AbortSignal.any([signal, limit]) : signal);
  const seconds = (timeoutMs ?? 0) / 1000;
  const late = say(`No answer within ${seconds} s.`, `${seconds}초 안에 응답이 없었습니다.`);
  return { status, result: { title, summary: limit?.aborted && !hasResult({ status }) ? late : summary, data } };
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

async function argumentsFor(
  life: Life,
  { skill, args, program }: Step,
  workflow: Workflow,
  run: RunRecord,
  say: Say,
): Promise<JsonObject> {
  if (!program) throw new Error(await whyMissing(skill));
  const filled = fill(args, (path, isWhole) =>
    path.length === 1 ? resultsSoFar(workflow, run) : lookUp(path, isWhole, run, say),
  ) as JsonObject;
  // Were it asked for, the answer would run the skill outside the workflow, and a resumed run would repeat it.
  const known = await withKnown(life, program.manifest, filled, []);
  if (known.missing.length === 0) return known.args;
  throw new Error(`Not run: ${skill} needs ${known.missing.map(({ name }) => name).join(", ")}.`);
}

/** The summary of a step that failed is its cause. */
function resultsSoFar({ steps }: Workflow, run: RunRecord): Json {
  return steps.flatMap(({ id, skill, program }) => {
    const record = run.steps.find((each) => each.id === id);
    const { title = "", summary = "", data = {} } = record?.result ?? {};
    return record
      ? { id, skill, name: program?.manifest.name ?? id, status: record.status, summary: summary || title, data }
      : [];
  });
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
