import { randomUUID } from "node:crypto";
import { headOf, messageOf, type SessionOptions } from "@haru/agent-sdk";
import { dayOf } from "../dates/calendar.ts";
import { loggedDays } from "../memory/promotion/days.ts";
import { howToRun, lockOf, settleCutRuns } from "./cut-runs.ts";
import { dueOf, passDue } from "./due.ts";
import { keyOf, type Schedule, SILENT } from "./entry.ts";
import { digestOf, type Place } from "./place.ts";
import { Meter } from "./spending.ts";
import type { RunRow } from "./state.ts";
import type { Result, Work } from "./work.ts";

const MAX_CAUSE = 600;

export interface RunOptions {
  /** It runs whether it is due or not, and its due time stays. */
  isByHand?: boolean;
  /** Whoever started it shows the result, so nothing is posted. */
  isWatched?: boolean;
  model?: SessionOptions["model"];
  signal: AbortSignal;
}

export interface Finished extends Omit<Result, "status"> {
  status: Exclude<RunRow["status"], "running">;
}

const NOTHING = { text: "", format: "plain", hasOutsideText: false } as const;

/** Undefined if it is already running in any process, or is no longer due. */
export async function runSchedule(
  place: Place,
  schedule: Schedule,
  options: RunOptions,
): Promise<Finished | undefined> {
  const { state } = place;
  const job = keyOf(schedule.id);
  const lock = lockOf(place, job);
  if (!lock.take()) return undefined;
  try {
    settleCutRuns(place, job);
    const due = options.isByHand ? null : dueOf(place, schedule);
    if (!options.isByHand && (due === null || due > Date.now())) return undefined;
    const key = `schedules/${randomUUID()}`;
    // Together, and before any work: a run that a crash cuts is never started again.
    state.atomically(() => {
      if (!options.isByHand) passDue(place, schedule);
      state.run("INSERT INTO runs (key, job, due, started) VALUES (?, ?, ?, ?)", key, job, due, Date.now());
    });

    const finished = await attempt(place, { ...options, schedule, meter: new Meter(place, key) });
    if (schedule.kind === "promotion" && finished.status === "failed" && options.signal.aborted && due !== null) {
      // It stays due, and goes on from where it was stopped.
      state.run("UPDATE jobs SET due = ? WHERE key = ?", due, job);
      finished.status = "skipped";
    }
    const delivery = options.isWatched ? undefined : deliver(place, schedule, key, finished);
    state.run(
      "UPDATE runs SET status = ?, ended = ?, cause = ?, delivery = ? WHERE key = ?",
      ...[
        finished.status,
        Date.now(),
        finished.cause ? headOf(finished.cause, MAX_CAUSE) : null,
        delivery ?? null,
        key,
      ],
    );
    state.prune(job);
    return finished;
  } finally {
    lock.release();
  }
}

async function attempt(place: Place, work: Work): Promise<Finished> {
  const { schedule, meter } = work;
  if (schedule.kind === "promotion" && loggedDays(place.haruHome).length === 0)
    return { ...NOTHING, status: "skipped" };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), schedule.timeoutMs);
  const signal = AbortSignal.any([work.signal, limit.signal]);
  const result = await import("./work.ts")
    .then(({ doWork }) => doWork(place, { ...work, signal }))
    .catch((error: unknown): Result => ({ ...NOTHING, status: "failed", cause: messageOf(error) }))
    .finally(() => clearTimeout(timer));

  if (result.status !== "failed" && result.status !== "unknown") return result;
  const { say } = place;
  if (!signal.aborted) {
    if (!meter.isCapped || result.status !== "failed") return result;
    const cause = say("It stopped at today's spending limit.", "오늘의 지출 한도에 걸려 멈췄습니다.");
    const account = result.hasActed && schedule.kind !== "prompt" ? result.cause : undefined;
    return { ...result, status: "capped", cause, text: account ?? result.text };
  }
  const time = schedule.timeout ?? `${schedule.timeoutMs / 60_000}m`;
  const why = limit.signal.aborted
    ? say(`It was stopped at its time limit of ${time}.`, `제한 시간(${time})을 넘겨 중단했습니다.`)
    : say("haru was stopped while it was running.", "실행 중에 haru가 종료됐습니다.");
  const lines = [
    why,
    !limit.signal.aborted && howToRun(place, schedule.id),
    schedule.kind === "workflow" && result.cause,
  ];
  return { ...result, cause: lines.filter(Boolean).join("\n") };
}

/** Gives the key of what was posted, if anything was. */
function deliver(place: Place, schedule: Schedule, run: string, finished: Finished): string | undefined {
  const { status, text, cause, format, hasOutsideText } = finished;
  const [{ id }, { say }] = [schedule, place];
  const channel = schedule.channel === SILENT ? undefined : schedule.channel;
  const send = (key: string, words: string): string => {
    place.post({ key, text: words, format, channel, hasOutsideText });
    return key;
  };
  const hasResult = text.trim() !== "" && schedule.channel !== SILENT;
  if (hasResult && (status === "ok" || status === "partial")) return send(run, text);
  // The limit has its own notice, once a day.
  if (status === "ok" || status === "skipped" || (status === "capped" && !hasResult)) return undefined;

  const heading = {
    partial: say(`The schedule ${id} ran only in part.`, `${id} 예약이 일부만 실행됐습니다.`),
    capped: say(`The schedule ${id} ran only in part.`, `${id} 예약이 일부만 실행됐습니다.`),
    failed: say(`The schedule ${id} failed.`, `${id} 예약이 실패했습니다.`),
    unknown: say(
      `The schedule ${id} was cut off, so what it does may or may not have happened.`,
      `${id} 예약이 중간에 끊겨 작업이 이뤄졌는지 알 수 없습니다.`,
    ),
  }[status];
  // One that fails every minute says so once a day, whatever ids and times its error holds.
  const occasion = [id, status, cause?.replace(/\S*\d\S*/g, ""), dayOf(Date.now(), place.zone).number];
  const key = hasResult ? run : `schedules/${digestOf(occasion)}`;
  return send(key, [heading, cause && headOf(cause, MAX_CAUSE), text].filter(Boolean).join("\n"));
}
