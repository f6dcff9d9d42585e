import { describeTurnEnd, headOf, type InteractiveSession, receiptsOf, type SessionOptions } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { dayOf } from "../dates/calendar.ts";
import { promote } from "../memory/promotion/promote.ts";
import type { Delivery } from "../serve/types.ts";
import { wordsOf } from "../session/outcomes.ts";
import { runSkill } from "../session/run-skill.ts";
import { findWorkflow } from "../workflows/files.ts";
import { readRun } from "../workflows/records.ts";
import type { Wishes } from "../workflows/resume.ts";
import { runWorkflow } from "../workflows/run.ts";
import type { Schedule } from "./entry.ts";
import { type Grant, grantOf } from "./grants.ts";
import { type Place, tell } from "./place.ts";
import type { Meter } from "./spending.ts";
import { changesSince, survey } from "./survey.ts";
import { openUnattended } from "./unattended.ts";

export interface Result extends Pick<Delivery, "text" | "format" | "hasOutsideText"> {
  status: "ok" | "partial" | "skipped" | "failed" | "unknown";
  /** What went wrong, or was left out. */
  cause?: string;
  /** A skill with a side effect was called, so even a failure may tell of something that was done. */
  hasActed?: boolean;
}

export interface Work {
  schedule: Schedule;
  meter: Meter;
  isByHand?: boolean;
  model?: SessionOptions["model"];
  signal: AbortSignal;
}

type Done = Pick<Result, "status" | "cause"> & { text?: string };

/** Does what the schedule says. It throws only where nothing has been done, or nothing can be recorded. */
export async function doWork(place: Place, work: Work): Promise<Result> {
  const { schedule, meter, signal } = work;
  const grant = grantOf(place.state, schedule);
  if (schedule.kind !== "promotion") await checkGrant(place, schedule, grant);
  const { session, life } = await openUnattended(place, schedule, grant, work.model);
  const { agent } = session.host;
  try {
    await meter.watch(agent);
    session.subscribe((event) => {
      if (event.type === "notice") place.log(`${schedule.id}: ${event.text}`);
      if (event.type === "tool_start" || event.type === "tool_end") meter.charge();
    });
    await agent.lifecycle.beforeTurn(signal);
    const done = await perform(place, session, life, work);
    const format = schedule.kind === "prompt" ? "markdown" : "plain";
    const hasActed = receiptsOf(agent.timeline.entries).length > 0;
    return { ...done, text: done.text ?? "", format, hasActed, hasOutsideText: agent.hasOutsideText() };
  } finally {
    await session.close();
    meter.charge();
  }
}

async function checkGrant(place: Place, schedule: Schedule, grant: Grant | undefined): Promise<void> {
  const found = await survey(place, schedule);
  const renew = `haru schedule grant ${schedule.id}`;
  if (found.grant.steps?.digest === grant?.steps?.digest) {
    // An optional step fails quietly, and would be left out for good.
    const optional = found.workflow?.steps.filter(({ isOptional }) => isOptional).map(({ skill }) => skill) ?? [];
    for (const id of changesSince(grant, found).filter((each) => optional.includes(each))) {
      const text = place.say(
        `The schedule ${schedule.id} leaves out ${id}, which has changed since it was scheduled. To allow it: ${renew}`,
        `예약한 뒤 바뀐 ${id} 단계를 빼고 ${schedule.id} 예약을 실행합니다. 허용하려면: ${renew}`,
      );
      tell(place, ["changed", schedule.id, id, found.grant.skills[id]], text);
    }
    return;
  }
  throw new Error(
    place.say(
      `Not run: the steps of ${schedule.workflow} have changed since it was scheduled. To allow them: ${renew}`,
      `예약한 뒤 ${schedule.workflow} 워크플로의 단계가 바뀌어 실행하지 않았습니다. 허용하려면: ${renew}`,
    ),
  );
}

function perform(place: Place, session: InteractiveSession, life: Life, work: Work): Promise<Done> {
  switch (work.schedule.kind) {
    case "skill":
      return skillRun(life, work);
    case "workflow":
      return workflowRun(place, life, work);
    case "prompt":
      return promptRun(place, session, work);
    case "promotion":
      return promotionRun(life, work);
  }
}

async function skillRun(life: Life, { schedule: { skill = "", args = {} }, signal }: Work): Promise<Done> {
  const outcome = await runSkill(life, life.host.agent, { id: skill, args, approval: "none" }, signal);
  const [{ status }, words] = [outcome, wordsOf(outcome)];
  if (status === "ok") return { status, text: words };
  return { status: status === "skipped" || status === "unknown" ? status : "failed", cause: words };
}

/** One that was cut off today, or failed and is tried by hand, goes on without repeating a side effect. */
async function wishesFor({ haruHome }: Place, { schedule: { workflow = "", zone }, isByHand }: Work): Promise<Wishes> {
  const last = await readRun(haruHome, findWorkflow(haruHome, workflow).name);
  const isToday = last && dayOf(Date.parse(last.started), zone).number === dayOf(Date.now(), zone).number;
  return isToday && (isByHand || last.status !== "failed") ? { unknown: "skip" } : { restart: true };
}

async function workflowRun(place: Place, life: Life, work: Work): Promise<Done> {
  const [{ workflow = "", args = {} }, { signal }] = [work.schedule, work];
  const request = { name: workflow, args, approval: "none" as const, ...(await wishesFor(place, work)) };
  const { status, steps } = await runWorkflow(life, life.host.agent, request, signal);
  const setbacks = steps.filter((step) => /^(?:error|denied|unknown|passed)$/.test(step.status));
  const cause = setbacks.map(({ id, status, summary }) => `${id}: ${summary || status}`).join("\n") || undefined;
  if (status !== "ok" && status !== "partial") return { status: status === "unknown" ? status : "failed", cause };
  const last = steps.at(-1);
  return { status, cause, text: last?.status === "ok" && !last.resumed ? last.summary : undefined };
}

async function promptRun({ say }: Place, session: InteractiveSession, { schedule, signal }: Work): Promise<Done> {
  // Verbatim, since a slash command counts as typed by the user, which would approve it.
  const { end, text, denials, receipts } = await session.send(schedule.prompt ?? "", { isVerbatim: true, signal });
  const isUnknown = receipts.some(({ status }) => status === "unknown");
  const cause = describeTurnEnd(end);
  if (cause) return { status: isUnknown ? "unknown" : "failed", cause, text };
  if (denials.length === 0) return { status: isUnknown ? "unknown" : "ok", text };
  // The model may well say that all went well.
  const calls = denials.map(({ name, input }) => `${name} ${headOf(String(Object.values(input)[0] ?? ""), 80)}`.trim());
  const listed = [...new Set(calls)].join("; ");
  const refused = say(`This schedule may not do: ${listed}`, `이 예약에 허용되지 않은 작업: ${listed}`);
  return { status: isUnknown ? "unknown" : "partial", cause: refused, text: `${text}\n\n${refused}`.trim() };
}

async function promotionRun({ host }: Life, { signal }: Work): Promise<Done> {
  if (host.setup.configuration.settings.memory?.enabled === false) return { status: "skipped" };
  const { reviewed, failures } = await promote(host, host.agent, signal);
  if (failures.length === 0) return { status: reviewed.length > 0 ? "ok" : "skipped" };
  return { status: "failed", cause: failures.map(({ day, cause }) => `${day}: ${cause}`).join("\n") };
}
