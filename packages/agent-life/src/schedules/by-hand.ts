import { refuseIfScheduled } from "./add.ts";
import { isGranted } from "./grants.ts";
import { findSchedule } from "./manage.ts";
import type { Place } from "./place.ts";
import { type Finished, type RunOptions, runSchedule } from "./run.ts";
import { grantWritten } from "./survey.ts";

/** With just the rights that it has at its time. */
export async function runByHand(place: Place, id: string, options: RunOptions): Promise<Finished> {
  refuseIfScheduled(place);
  const schedule = await findSchedule(place, id);
  if (!isGranted(place.state, schedule)) await grantWritten(place, schedule);
  const finished = await runSchedule(place, schedule, { ...options, isByHand: true });
  if (!finished) throw new Error(`${schedule.id} is already running.`);
  return finished;
}
