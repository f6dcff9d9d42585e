import { messageOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { sayIn } from "../locale.ts";
import { localeIn } from "../session/calls.ts";
import { readWorkflow } from "./definition.ts";
import { workflowFiles, workflowsFolder } from "./files.ts";
import { isFinished, type RunRecord, readRun } from "./records.ts";

export interface ListedWorkflow {
  name: string;
  path: string;
  description?: string;
  skills?: string[];
  lastRun?: Pick<RunRecord, "started" | "status">;
  /** Why it cannot run. */
  problem?: string;
}

export async function listWorkflows(life: Life): Promise<{ workflows: ListedWorkflow[]; text: string }> {
  const { haruHome } = life.host.setup.homes;
  const say = sayIn(localeIn(life));
  const programs = await life.programs.list(localeIn(life));
  const [workflows, lines]: [ListedWorkflow[], string[]] = [[], []];
  for (const file of workflowFiles(haruHome)) {
    try {
      const [{ description, steps }, run] = [await readWorkflow(file, programs), await readRun(haruHome, file.name)];
      const skills = steps.map(({ skill }) => skill);
      workflows.push({ ...file, description, skills, lastRun: run && { started: run.started, status: run.status } });
      const note = run && !isFinished(run) ? say(" (unfinished)", " (끝나지 않음)") : "";
      lines.push(`${file.name}${note}: ${description.replace(/\s+/g, " ").trim() || skills.join(" → ")}`);
    } catch (error) {
      workflows.push({ ...file, problem: messageOf(error) });
      lines.push(`${file.name}: ${say("cannot run", "실행할 수 없음")}`, messageOf(error).replace(/^/gm, "  "));
    }
  }
  const folder = workflowsFolder(haruHome);
  return {
    workflows,
    text: lines.join("\n") || say(`There are no workflows in ${folder}.`, `${folder}에 워크플로가 없습니다.`),
  };
}
