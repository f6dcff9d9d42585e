import { DAY_MS, dayOf, stampOf } from "../dates/calendar.ts";
import { loggedDays } from "../memory/promotion/days.ts";
import { keyOf, PROMOTION, type Schedule, scheduleOf } from "./entry.ts";
import { type Reading, readSchedules } from "./file.ts";
import type { Place } from "./place.ts";
import type { JobRow } from "./state.ts";
import { nextOf, onceOf } from "./times.ts";

/** The file's schedules, and haru's own unless the file has something to say about that. */
export async function allSchedules({ haruHome, zone }: Pick<Place, "haruHome" | "zone">): Promise<Reading> {
  const { schedules, problems } = await readSchedules(haruHome, zone);
  const mayBeThere = [...schedules, ...problems].some(({ id }) => id === undefined || keyOf(id) === PROMOTION);
  return { schedules: mayBeThere ? schedules : [...schedules, scheduleOf({ id: PROMOTION }, zone)], problems };
}

/** When it is next to run. That lies in the past if it was missed, and is null if it is off or over. */
export function dueOf(place: Place, schedule: Schedule): number | null {
  const { state } = place;
  const [key, timing] = [keyOf(schedule.id), timingOf(schedule)];
  const holds = (job: JobRow): boolean => job.timing === timing && !(schedule.cron && wasWorkedOutInTheFuture(job));
  const job = state.job(key);
  if (job && holds(job)) return job.due;
  return state.atomically(() => {
    const latest = state.job(key);
    if (latest && holds(latest)) return latest.due;
    const due = schedule.enabled ? firstDueOf(place, schedule) : null;
    state.setDue(key, timing, due);
    return due;
  });
}

/** Counts from now, so however many runs were missed, one stands for them all. */
export function passDue({ state }: Place, schedule: Schedule): void {
  const { id, cron, zone } = schedule;
  state.setDue(keyOf(id), timingOf(schedule), cron ? nextOf(cron, zone, Date.now()) : null);
}

/** One that comes back has missed nothing meanwhile. Its grant stays, so that a save half done renews none. */
export function retireAbsent({ state }: Place, { schedules, problems }: Reading): void {
  if (problems.length > 0) return;
  const present = new Set(schedules.map(({ id }) => keyOf(id)));
  for (const { key } of state.all<JobRow>("SELECT key FROM jobs WHERE timing != ''")) {
    if (!present.has(key)) state.setDue(key, "", null);
  }
}

function timingOf({ enabled, cron, at, zone }: Schedule): string {
  if (!enabled) return "off";
  return at ? `at ${onceOf(at, zone)}` : `${cron} ${zone}`;
}

/** The clock was wrong then, and waiting for that time could take years. */
function wasWorkedOutInTheFuture({ since }: JobRow): boolean {
  return since > Date.now() + DAY_MS;
}

function firstDueOf({ haruHome, state }: Place, { id, kind, cron = "", at, zone }: Schedule): number | null {
  const now = Date.now();
  if (at) {
    const due = onceOf(at, zone);
    const hasRun = state.all("SELECT 1 FROM runs WHERE job = ? AND due = ?", keyOf(id), due).length > 0;
    // A file that is brought from elsewhere holds many that are long over.
    return hasRun || due < now - DAY_MS ? null : due;
  }
  const isBehind = kind === "promotion" && loggedDays(haruHome).some(({ day }) => day < stampOf(dayOf(now, zone)));
  return isBehind ? now : nextOf(cron, zone, now);
}
