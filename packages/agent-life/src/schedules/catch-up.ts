import { loadSettings, type SessionOptions } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import { loggedDays } from "../memory/promotion/days.ts";
import { servingNow } from "../serve/status.ts";
import { allSchedules } from "./due.ts";
import { placeOf } from "./place.ts";
import { runSchedule } from "./run.ts";
import { State } from "./state.ts";

/** Runs the nightly promotion if it is overdue, and no service is there to. Its history says how it went. */
export async function catchUp(home: Home, model: SessionOptions["model"], signal: AbortSignal): Promise<void> {
  const { haruHome } = home;
  if (loggedDays(haruHome).length === 0 || (await servingNow(haruHome))) return;
  if ((await loadSettings(haruHome)).memory?.enabled === false) return;
  using state = new State(haruHome);
  const place = await placeOf(home, state);
  const promotion = (await allSchedules(place)).schedules.find(({ kind }) => kind === "promotion");
  if (promotion && !signal.aborted) await runSchedule(place, promotion, { isWatched: true, model, signal });
}
