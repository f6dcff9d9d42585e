import type { Home } from "../home.ts";
import { allSchedules, dueOf, passDue } from "../schedules/due.ts";
import { placeOf } from "../schedules/place.ts";
import { ringReminders } from "../schedules/reminders.ts";
import { State } from "../schedules/state.ts";

export async function skipDue(home: Home): Promise<string> {
  using state = new State(home.haruHome);
  const place = await placeOf(home, state);
  state.run(
    "UPDATE runs SET status = 'unknown', ended = started, cause = 'left to the old machine' WHERE status = 'running'",
  );
  // Promotion sends nothing, and this home's memory has not had it.
  const schedules = (await allSchedules(place)).schedules.filter(({ kind }) => kind !== "promotion");
  const missed = schedules.filter((schedule) => (dueOf(place, schedule) ?? Infinity) <= Date.now());
  for (const schedule of missed) passDue(place, schedule);
  // A to-do file that cannot be read is the scheduler's to report.
  await ringReminders({ ...place, post(): void {} }).catch(() => {});
  const ids = missed.length > 0 ? `: ${missed.map(({ id }) => id).join(", ")}` : "";
  return `first start since a restore: passed over the reminders and schedules that were already due${ids}`;
}
