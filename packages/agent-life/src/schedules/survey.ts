import { join } from "node:path";
import { kindAt, locateHomes } from "@haru/agent-sdk";
import { whyMissing } from "../connections/skill-owner.ts";
import { checkArguments } from "../programs/arguments.ts";
import { createPrograms } from "../programs/catalogue.ts";
import { codeHash } from "../programs/code-hash.ts";
import { inputsOf } from "../programs/inputs.ts";
import type { Program } from "../programs/types.ts";
import { reachesOut } from "../session/calls.ts";
import { readWorkflow, type Workflow } from "../workflows/definition.ts";
import { findWorkflow } from "../workflows/files.ts";
import { keyOf, type Schedule, skillIn } from "./entry.ts";
import { type Grant, grantOf, saveGrant, targetOf } from "./grants.ts";
import { digestOf, type Place, tell } from "./place.ts";

/** What a schedule would run, as it is on disk now. */
export interface Survey {
  workflow: Workflow | undefined;
  /** The skills that it names, in its steps and its rules too. An optional step's may be missing. */
  skills: Map<string, Program | undefined>;
  grant: Grant;
}

/** The skills that change schedules. */
export const SCHEDULING = ["schedule", "schedule-remove"];

/** In place of a hash, for the skill of an optional step that is not there. */
export const MISSING = "missing";

type Where = Pick<Place, "haruHome" | "env" | "locale">;

/** Throws if the schedule could never run. */
export async function survey({ haruHome, env, locale }: Where, schedule: Schedule): Promise<Survey> {
  const leftOut: string[] = [];
  const programs = await createPrograms(haruHome, (text) => leftOut.push(text)).list(locale);
  const find = (id: string): Program | undefined => programs.find(({ manifest }) => manifest.id === id);
  const workflow = schedule.workflow
    ? await readWorkflow(findWorkflow(haruHome, schedule.workflow), programs)
    : undefined;

  const skills = new Map(workflow?.steps.map(({ skill, program }) => [skill, program]));
  for (const id of [schedule.skill ?? [], ...schedule.allow.map((rule) => skillIn(rule) ?? [])].flat()) {
    if (!find(id) && !SCHEDULING.includes(id))
      throw new Error([await whyMissing(id), ...leftOut.filter(mentions(id))].join(" "));
    skills.set(id, find(id));
  }
  for (const [id, program] of skills) {
    if (SCHEDULING.includes(id) || (program && needsPerson(program))) {
      throw new Error(`${id} needs your approval each time, so it cannot be scheduled.`);
    }
  }
  checkInputs(schedule, workflow, find(schedule.skill ?? ""));
  const folder = folderOf({ env }, schedule);
  if (folder && kindAt(folder) !== "folder") throw new Error(`${folder} is not a folder.`);

  const pins = await Promise.all([...skills].map(async ([id, program]) => [id, await pinOf(program)]));
  const steps = workflow && { digest: stepsDigestOf(workflow), skills: workflow.steps.map(({ skill }) => skill) };
  return { workflow, skills, grant: { target: targetOf(schedule), steps, skills: Object.fromEntries(pins) } };
}

/** Writing an entry by hand grants what it names, as that is when haru first reads it. What was granted before stays. */
export async function grantWritten(place: Place, schedule: Schedule): Promise<void> {
  const { grant } = await survey(place, schedule);
  const earlier = grantOf(place.state, schedule);
  const skills = { ...grant.skills, ...earlier?.skills };
  saveGrant(place.state, keyOf(schedule.id), { ...(earlier ?? grant), skills });
}

/** For when its workflow's file has been saved, so that the user need not lose a run to learn of this. */
export async function warnOfNewSteps(place: Place, schedule: Schedule): Promise<void> {
  const granted = grantOf(place.state, schedule)?.steps?.digest;
  // A file that is broken now may be in the middle of an edit. Its run says so, if it stays so.
  const found = await survey(place, schedule).catch(() => undefined);
  if (!found || found.grant.steps?.digest === granted) return;
  const { id, workflow } = schedule;
  const text = place.say(
    `The steps of ${workflow} have changed. The schedule ${id} will not run until you allow them: haru schedule grant ${id}`,
    `${workflow} 워크플로의 단계가 바뀌었습니다. 허용할 때까지 ${id} 예약을 실행하지 않습니다: haru schedule grant ${id}`,
  );
  tell(place, ["new steps", id, granted], text);
}

/** The names of what it would run, and was not granted as it is now. */
export function changesSince(granted: Grant | undefined, { workflow, skills, grant }: Survey): string[] {
  if (workflow && grant.steps?.digest !== granted?.steps?.digest) return [workflow.name];
  return [...skills].flatMap(([id, program]) =>
    program && reachesOut(program) && grant.skills[id] !== granted?.skills[id] ? id : [],
  );
}

/** A built-in skill is known by its reach, so that a new haru keeps the grant. */
export async function pinOf(program: Program | undefined): Promise<string> {
  if (!program) return MISSING;
  return "folder" in program.source ? codeHash(program) : program.source.reach;
}

/** Its folder in full, if it has one. */
export function folderOf({ env }: Pick<Place, "env">, { folder }: Schedule): string | undefined {
  return folder?.startsWith("~") ? join(locateHomes(env).userHome, folder.slice(1)) : folder;
}

/** Whether every call of it is put to the user. */
function needsPerson({ source }: Program): boolean {
  return !("folder" in source || source.load);
}

function stepsDigestOf({ steps, inputSchema }: Workflow): string {
  return digestOf([inputSchema, steps.map(({ id, skill, args, isOptional }) => [id, skill, args, isOptional])]);
}

function checkInputs({ args = {} }: Schedule, workflow: Workflow | undefined, program: Program | undefined): void {
  const taker = workflow ?? program?.manifest;
  const lasting = program ? inputsOf(program.manifest).flatMap(({ name, isLasting }) => (isLasting ? name : [])) : [];
  const missing = taker ? checkArguments(taker, args).missing.filter((name) => !lasting.includes(name)) : [];
  if (missing.length > 0)
    throw new Error(`${workflow?.name ?? program?.manifest.id} needs args: ${missing.join(", ")}.`);
}

function mentions(id: string): (text: string) => boolean {
  return (text) => text.includes(`/${id}/`);
}
