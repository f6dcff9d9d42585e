import { isAbsolute, relative } from "node:path";
import { isInside, locateHomes } from "@haru/agent-sdk";
import type { Due } from "../dates/calendar.ts";
import { localAt, stampOf } from "../dates/calendar.ts";
import { isoOf } from "../dates/describe.ts";
import { parseDue } from "../dates/due.ts";
import { zoneOf } from "../dates/zones.ts";
import type { Home } from "../home.ts";
import type { Locale } from "../locale.ts";
import { sayIn } from "../locale.ts";
import { describeGrant } from "./describe.ts";
import { dueOf } from "./due.ts";
import { type Entry, keyOf, RUNNING_VARIABLE, type Schedule, scheduleOf } from "./entry.ts";
import { saveEntry } from "./file.ts";
import { type Grant, saveGrant } from "./grants.ts";
import { placeOf } from "./place.ts";
import { dailyCapOf } from "./spending.ts";
import { State } from "./state.ts";
import { survey } from "./survey.ts";
import { checkedZone, isStamp, onceOf } from "./times.ts";

/** A schedule that has been checked, and not yet saved. */
export interface Draft {
  entry: Entry;
  schedule: Schedule;
  grant: Grant;
  /** What will run, when, and with which rights. */
  text: string;
}

export interface Added extends Draft {
  due: number | null;
}

/** Saves a schedule, and grants what it names as that is now. `at` may be in words. Throws what is wrong with it. */
export async function addSchedule(home: Home, wanted: Entry, { replace = false } = {}): Promise<Added> {
  return saveDraft(home, await draftSchedule(home, wanted, "en"), replace);
}

export async function draftSchedule(home: Home, wanted: Entry, locale: Locale): Promise<Draft> {
  refuseIfScheduled(home);
  const zone = checkedZone(wanted.zone ?? zoneOf(home.env));
  const { id, description, cron, at, zone: _, ...rest } = wanted;
  const entry: Entry = {
    ...{ id, description, cron, at: at === undefined ? undefined : stampFor(at, zone, locale), zone },
    ...rest,
    folder: rest.folder && portable(rest.folder, locateHomes(home.env).userHome),
  };
  const schedule = scheduleOf(entry, zone);
  if (schedule.at && onceOf(schedule.at, zone) <= Date.now()) {
    throw new Error(sayIn(locale)(`${schedule.at} has passed.`, `이미 지난 시각입니다: ${schedule.at}`));
  }
  const found = await survey({ ...home, locale }, schedule);
  const text = describeGrant(schedule, found, await dailyCapOf(home.haruHome), { say: sayIn(locale), locale });
  return { entry, schedule, grant: found.grant, text };
}

export async function saveDraft(home: Home, draft: Draft, replaces: boolean): Promise<Added> {
  const { entry, schedule, grant } = draft;
  using state = new State(home.haruHome);
  await saveEntry(home.haruHome, entry, replaces);
  saveGrant(state, keyOf(schedule.id), grant);
  // An entry of this id may have been deleted by hand, with no service there to see it go.
  if (!replaces) state.setDue(keyOf(schedule.id), "", null);
  return { ...draft, due: dueOf(await placeOf(home, state), schedule) };
}

export function refuseIfScheduled({ env }: Home): void {
  if (env[RUNNING_VARIABLE]) throw new Error("A schedule cannot add, grant, remove or start schedules.");
}

function stampFor(words: string, zone: string, locale: Locale): string {
  if (isStamp(words)) return words.trim();
  const { day, instant }: Due = parseDue(words, { now: Date.now(), zone, locale });
  if (instant === undefined) {
    throw new Error(sayIn(locale)(`"${words}" needs a time of day.`, `시각도 알려 주세요: "${words}"`));
  }
  const stamp = stampOf(localAt(instant, zone));
  // Only the hour that autumn repeats needs an offset.
  return instant - onceOf(stamp, zone) < 60_000 ? stamp : isoOf({ day, instant }, zone);
}

function portable(folder: string, userHome: string): string {
  return isAbsolute(folder) && isInside(userHome, folder) ? `~/${relative(userHome, folder)}` : folder;
}
