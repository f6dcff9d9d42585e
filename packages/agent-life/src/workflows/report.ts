import { type JsonObject, withoutImitations } from "@haru/agent-sdk";
import type { Say } from "../locale.ts";
import type { Workflow } from "./definition.ts";
import { isFinished, type RunRecord, type StepRecord } from "./records.ts";

export interface StepReport {
  id: string;
  skill: string;
  status: StepRecord["status"] | "not run";
  /** It was done by the unfinished run that this one resumed. */
  resumed: boolean;
  summary: string;
  data: JsonObject;
}

export interface WorkflowReport {
  workflow: string;
  /** `partial`: it reached its end without an optional step, or one that the user skipped. */
  status: RunRecord["status"];
  steps: StepReport[];
  /** For a person. It leaves out what a receipt of this run has said. */
  text: string;
}

export function reportOf(
  { name, steps, showsLast }: Workflow,
  run: RunRecord,
  kept: StepRecord[],
  say: Say,
): WorkflowReport {
  const given = Object.keys(run.args).length > 0 ? ` ${JSON.stringify(run.args)}` : "";
  const when = `${run.started.slice(0, 16).replace("T", " ")} UTC${given}`;
  const blocks = kept.length > 0 ? [say(`Resumed the run of ${when}`, `이어서 실행함: ${when}`)] : [];
  const reports = steps.map(({ id, skill }): StepReport => {
    const record = run.steps.find((each) => each.id === id);
    const { summary = "", data = {} } = record?.result ?? {};
    const resumed = kept.some((each) => each.id === id);
    const report: StepReport = { id, skill, status: record?.status ?? "not run", resumed, summary, data };
    const isSaid = report.status === "passed" || (record?.hasSideEffect && report.status === "ok" && !resumed);
    // Indented, so that no skill's words can pass for another step.
    const words = summary && !isSaid ? [withoutImitations(summary).replace(/^/gm, "  ")] : [];
    blocks.push(`${id}: ${stateOf(report, say)}`, ...words);
    return report;
  });
  const last = showsLast && isFinished(run) ? reports.at(-1) : undefined;
  const words = last?.status === "ok" ? withoutImitations(last.summary) : "";
  const text = words || [...blocks, endingOf(name, run, say)].join("\n");
  return { workflow: name, status: run.status, steps: reports, text };
}

function stateOf({ status, resumed }: StepReport, say: Say): string {
  if (resumed && status !== "passed") return say("done earlier", "이전에 완료");
  return {
    ok: say("done", "완료"),
    skipped: say("skipped", "건너뜀"),
    error: say("failed", "실패"),
    denied: say("denied", "거부됨"),
    unknown: say("cut off, and may have happened", "끊김, 실행됐을 수 있음"),
    passed: say("not repeated, as you asked", "요청대로 다시 실행하지 않음"),
    "not run": say("not run", "실행 안 함"),
  }[status];
}

function endingOf(name: string, { status, steps }: RunRecord, say: Say): string {
  const lacking = steps.flatMap(({ id, status }) => (status === "ok" || status === "skipped" ? [] : id)).join(", ");
  switch (status) {
    case "ok":
      return say(`${name} finished.`, `${name} 워크플로를 마쳤습니다.`);
    case "partial":
      return say(`${name} finished without ${lacking}.`, `${lacking} 단계 없이 ${name} 워크플로를 마쳤습니다.`);
    case "unknown":
      return say(
        `${name} is unfinished. Check what was cut off, then run it with --skip-unknown or --retry-unknown.`,
        `${name} 워크플로가 끝나지 않았습니다. 끊긴 단계를 확인한 뒤 --skip-unknown 또는 --retry-unknown을 붙여 실행하세요.`,
      );
    default:
      return say(
        `${name} stopped. Run it again to resume; finished side effects are not repeated.`,
        `${name} 워크플로가 멈췄습니다. 다시 실행하면 끝난 작업은 반복하지 않고 이어서 합니다.`,
      );
  }
}
