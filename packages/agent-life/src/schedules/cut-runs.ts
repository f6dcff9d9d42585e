import { join } from "node:path";
import { SessionLock } from "@haru/agent-sdk";
import { localAt, stampOf } from "../dates/calendar.ts";
import { PROMOTION } from "./entry.ts";
import { digestOf, type Place, tell } from "./place.ts";
import type { RunRow } from "./state.ts";

/** A run that is recorded as running, and whose lock nobody holds, has lost its process. */
export function findCutRuns(place: Place): void {
  for (const { job } of place.state.all<RunRow>("SELECT DISTINCT job FROM runs WHERE status = 'running'")) {
    const lock = lockOf(place, job);
    try {
      if (lock.take()) settleCutRuns(place, job);
    } finally {
      lock.release();
    }
  }
}

/** Call with its lock held. */
export function settleCutRuns(place: Place, job: string): void {
  const { state, say, zone } = place;
  for (const { key, started } of state.all<RunRow>("SELECT * FROM runs WHERE job = ? AND status = 'running'", job)) {
    const when = `${stampOf(localAt(started, zone))} ${zone}`;
    const text = say(
      `The schedule ${job} was cut off during its run of ${when}, so what it does may or may not have happened. That run is not repeated. ${howToRun(place, job)}`,
      `${job} 예약의 ${when} 실행이 중간에 끊겨 작업이 이뤄졌는지 알 수 없습니다. 자동으로 다시 실행하지 않습니다. ${howToRun(place, job)}`,
    );
    // Promotion keeps a journal, and its next run mends whatever this one left.
    const delivery = job === PROMOTION ? null : tell(place, ["cut", key], text);
    const cause = "haru stopped while it was running.";
    state.run("UPDATE runs SET status = 'unknown', cause = ?, delivery = ? WHERE key = ?", cause, delivery, key);
  }
}

export function howToRun({ say }: Place, id: string): string {
  return `${say("To run it now:", "지금 실행하려면:")} haru schedule run ${id}`;
}

/** Held for the whole of a run. */
export function lockOf({ haruHome }: Place, job: string): SessionLock {
  return new SessionLock(join(haruHome, "locks", `schedule-${digestOf(job)}.lock`));
}
