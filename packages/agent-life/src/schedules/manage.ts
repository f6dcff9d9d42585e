import { existsSync } from "node:fs";
import { type JsonObject, messageOf } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import { deliveryState } from "../serve/outbox.ts";
import type { DeliveryState } from "../serve/types.ts";
import { refuseIfScheduled } from "./add.ts";
import { findCutRuns } from "./cut-runs.ts";
import { describeGrant } from "./describe.ts";
import { allSchedules, dueOf } from "./due.ts";
import { keyOf, PROMOTION, type Schedule } from "./entry.ts";
import { describeProblem, type Problem, removeEntry, schedulesPath } from "./file.ts";
import { grantOf, isGranted, saveGrant } from "./grants.ts";
import { type Place, placeOf } from "./place.ts";
import { dailyCapOf } from "./spending.ts";
import { type RunRow, State } from "./state.ts";
import { changesSince, grantWritten, survey } from "./survey.ts";

export interface Listed {
  schedule: Schedule;
  due: number | null;
  last: Run | undefined;
  /** Why it, or a part of it, will not run. */
  trouble: string | undefined;
}

export interface Run extends Omit<RunRow, "delivery"> {
  delivery: DeliveryState | undefined;
}

export async function withPlace<T>(
  home: Home & Partial<Pick<Place, "log">>,
  work: (place: Place) => Promise<T> | T,
): Promise<T> {
  using state = new State(home.haruHome);
  const place = await placeOf(home, state);
  findCutRuns(place);
  return await work(place);
}

export function hasSchedules(haruHome: string): boolean {
  return existsSync(schedulesPath(haruHome));
}

export async function listSchedules(place: Place): Promise<{ listed: Listed[]; problems: Problem[] }> {
  const { schedules, problems } = await allSchedules(place);
  const listed: Listed[] = [];
  for (const schedule of schedules) {
    const due = dueOf(place, schedule);
    const trouble = due === null ? undefined : await troubleOf(place, schedule).catch(messageOf);
    listed.push({ schedule, due, last: historyOf(place, schedule.id, 1)[0], trouble });
  }
  return { listed, problems };
}

export function historyOf({ state, haruHome }: Place, id: string | undefined, limit: number): Run[] {
  return state
    .runs(id === undefined ? undefined : keyOf(id), limit)
    .map((run) => ({ ...run, delivery: run.delivery ? deliveryState(haruHome, run.delivery) : undefined }));
}

/** Its history stays for a while. */
export async function removeSchedule(place: Place, id: string): Promise<void> {
  refuseIfScheduled(place);
  if (keyOf(id) === PROMOTION) {
    throw new Error(
      `${PROMOTION} is haru's own. To turn it off, add { id: ${PROMOTION}, enabled: false } to the file.`,
    );
  }
  await removeEntry(place.haruHome, id);
  place.state.run("UPDATE jobs SET timing = '', due = NULL, rights = NULL WHERE key = ?", keyOf(id));
}

/** Grants it what it names, as that is now. Gives what was granted. */
export async function renewGrant(place: Place, id: string): Promise<string> {
  refuseIfScheduled(place);
  const schedule = await findSchedule(place, id);
  const found = await survey(place, schedule);
  saveGrant(place.state, keyOf(id), found.grant);
  return describeGrant(schedule, found, await dailyCapOf(place.haruHome), place);
}

export function jsonOfRun({ job, due, started, ended, status, cause, usd, delivery }: Run): JsonObject {
  const times = { due: isoOrNull(due), started: isoOrNull(started), ended: isoOrNull(ended) };
  const sent = delivery && {
    status: delivery.status,
    channel: delivery.channel ?? null,
    detail: delivery.detail ?? null,
  };
  return { id: job, ...times, status, cause, costUsd: usd, delivery: sent ?? null };
}

export function isoOrNull(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

export async function findSchedule(place: Place, id: string): Promise<Schedule> {
  const { schedules, problems } = await allSchedules(place);
  const schedule = schedules.find((each) => keyOf(each.id) === keyOf(id));
  if (schedule) return schedule;
  const problem = problems.find((each) => keyOf(each.id ?? "") === keyOf(id)) ?? problems.find((each) => !each.id);
  if (problem) throw new Error(describeProblem(problem));
  throw new Error(`There is no schedule ${id}. There are: ${schedules.map((each) => each.id).join(", ")}.`);
}

async function troubleOf(place: Place, schedule: Schedule): Promise<string | undefined> {
  if (schedule.kind === "promotion") return undefined;
  if (!isGranted(place.state, schedule)) await grantWritten(place, schedule);
  const changed = changesSince(grantOf(place.state, schedule), await survey(place, schedule)).join(", ");
  const renew = `haru schedule grant ${schedule.id}`;
  if (!changed) return undefined;
  return place.say(
    `Changed since it was scheduled: ${changed}. To allow that: ${renew}`,
    `예약한 뒤 바뀜: ${changed}. 허용하려면: ${renew}`,
  );
}
