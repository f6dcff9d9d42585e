import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@haru/agent-sdk";
import type { Say } from "../locale.ts";
import { checkArguments } from "../programs/arguments.ts";
import type { Step, Workflow } from "./definition.ts";
import { digestOf, isFinished, type RunRecord, type StepRecord } from "./records.ts";

export interface Wishes {
  /** Left out, an unfinished run goes on with the ones that it had. */
  args?: JsonObject;
  /** Start afresh, whatever an unfinished run has done. */
  restart?: boolean;
  /** What to do with a step that may or may not have happened. */
  unknown?: "retry" | "skip";
}

export interface Plan {
  args: JsonObject;
  /** The steps that are not run again. */
  kept: StepRecord[];
  /** When the run that goes on was started. */
  resumes?: string;
}

/** Decides where a run starts. It throws rather than risk doing a side effect twice. */
export function planRun(workflow: Workflow, last: RunRecord | undefined, wishes: Wishes, say: Say): Plan {
  const afresh = (): Plan => ({ args: argumentsOf(workflow, wishes.args ?? {}), kept: [] });
  if (!last || isFinished(last)) return afresh();
  const refuse = (en: string, ko: string): never => {
    throw new Error(
      say(
        `Nothing was run. ${en} --restart runs every step again.`,
        `아무것도 실행하지 않았습니다. ${ko} --restart를 붙이면 모든 단계를 다시 실행합니다.`,
      ),
    );
  };
  const acted = last.steps.filter(
    ({ hasSideEffect, status }) => hasSideEffect && /^(?:ok|unknown|passed)$/.test(status),
  );
  const idsOf = (steps: StepRecord[]): string => steps.map(({ id }) => id).join(", ");

  if (last.isForgotten) {
    if (acted.length === 0) return afresh();
    refuse(
      `An unfinished run has already run ${idsOf(acted)}, and cannot be resumed, since /forget erased its data.`,
      `끝나지 않은 실행이 이미 ${idsOf(acted)} 단계를 실행했지만, /forget으로 데이터가 지워져 이어서 할 수 없습니다.`,
    );
  }
  if (
    wishes.args &&
    !isDeepStrictEqual(
      argumentsOf(workflow, wishes.args),
      argumentsOf(workflow, { ...wishes.args, ...declaredOf(workflow, last.args) }),
    )
  ) {
    if (acted.length === 0) return afresh();
    refuse(
      `An unfinished run with other arguments has already run ${idsOf(acted)}. Leave out --args to resume it.`,
      `다른 인자로 시작해 끝나지 않은 실행이 이미 ${idsOf(acted)} 단계를 실행했습니다. 이어서 하려면 --args를 빼세요.`,
    );
  }
  const stepOf = ({ id, digest }: StepRecord): Step | undefined =>
    workflow.steps.find((step) => step.id === id && digestOf(step) === digest);
  const edited = acted.filter(
    (record) => !stepOf(record) && !(record.status === "unknown" && wishes.unknown === "retry"),
  );
  if (edited.length > 0) {
    refuse(
      `An unfinished run has already run ${idsOf(edited)}, which the file has since changed or lost. Put that back to resume.`,
      `끝나지 않은 실행이 이미 실행한 ${idsOf(edited)} 단계가 파일에서 바뀌었거나 없어졌습니다. 이어서 하려면 되돌리세요.`,
    );
  }
  const unknown = acted.filter(({ status }) => status === "unknown");
  if (unknown.length > 0 && !wishes.unknown) {
    refuse(
      `The step ${idsOf(unknown)} was cut off, and may or may not have happened. Check, then add --skip-unknown to go on without it, or --retry-unknown to run it again.`,
      `${idsOf(unknown)} 단계가 중간에 끊겨 실행됐는지 알 수 없습니다. 확인한 뒤 건너뛰려면 --skip-unknown, 다시 실행하려면 --retry-unknown을 붙이세요.`,
    );
  }

  const settled = last.steps.flatMap((record): StepRecord[] => {
    if (record.status === "unknown") return wishes.unknown === "skip" ? [{ ...record, status: "passed" }] : [];
    const step = stepOf(record);
    return step && !/^(?:error|denied)$/.test(record.status) && (record.hasSideEffect || record.result) ? [record] : [];
  });
  // A read after the last step that may have acted is made again, so that it is fresh.
  const kept = settled.slice(0, settled.findLastIndex((record) => mayAct(stepOf(record))) + 1);
  if (kept.length + acted.length === 0) return afresh();
  return {
    args: argumentsOf(workflow, { ...wishes.args, ...declaredOf(workflow, last.args) }),
    kept,
    resumes: last.started,
  };
}

/** A user's skill that does not say `side_effect` may have one all the same. */
function mayAct(step: Step | undefined): boolean {
  const source = step?.program?.source;
  return !source || "folder" in source || source.reach !== "read";
}

function declaredOf({ inputSchema }: Workflow, args: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(args).filter(([name]) => Object.hasOwn(Object(inputSchema.properties), name)),
  );
}

function argumentsOf(workflow: Workflow, given: JsonObject): JsonObject {
  const { args, missing } = checkArguments(workflow, given);
  if (missing.length > 0)
    throw new Error(`${workflow.name} needs a value for ${missing.join(", ")}. Give it with --args.`);
  return args;
}
