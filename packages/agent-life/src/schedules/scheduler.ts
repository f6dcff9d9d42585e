import { messageOf } from "@haru/agent-sdk";
import { changeMarkOf, fileIn } from "../files/disk.ts";
import { sourcesOf } from "../programs/sources.ts";
import type { Serving } from "../serve/types.ts";
import { workflowFiles } from "../workflows/files.ts";
import { type Complaint, complain } from "./complaints.ts";
import { findCutRuns } from "./cut-runs.ts";
import { allSchedules, dueOf, retireAbsent } from "./due.ts";
import { keyOf, type Schedule } from "./entry.ts";
import { describeProblem, type Problem, type Reading, schedulesPath } from "./file.ts";
import { isGranted } from "./grants.ts";
import { type Place, placeOf } from "./place.ts";
import { runSchedule } from "./run.ts";
import { State } from "./state.ts";
import { untilNextMinute } from "./times.ts";

/** Each run is a process. Kinds are counted apart, so that slow prompts hold up neither the briefing nor a skill. */
const MAX_RUNS_OF_A_KIND = 3;

interface Due {
  schedule: Schedule;
  due: number;
}

/** As `runSchedule`, which the service calls in another process. */
export type Runner = (...given: Parameters<typeof runSchedule>) => Promise<{ status: string } | undefined>;

/** Runs the schedules and rings the to-dos until `signal` aborts. */
export async function runSchedules(serving: Serving, run: Runner): Promise<void> {
  const { haruHome, signal, log } = serving;
  using state = new State(haruHome);
  const scheduler = new Scheduler(signal, run);
  let wake = (): void => {};
  const rouse = (): void => wake();
  process.on("SIGCONT", rouse);
  signal.addEventListener("abort", rouse);
  try {
    while (!signal.aborted) {
      const { promise: woken, resolve } = Promise.withResolvers<void>();
      wake = resolve;
      // Timers stand still while the machine sleeps, so none is trusted for longer than a minute.
      const timer = setTimeout(resolve, untilNextMinute(Date.now()));
      await scheduler.look(await placeOf(serving, state)).catch((error) => log(`schedules: ${messageOf(error)}`));
      await woken;
      clearTimeout(timer);
    }
  } finally {
    process.off("SIGCONT", rouse);
    signal.removeEventListener("abort", rouse);
    await scheduler.settled();
  }
}

export class Scheduler {
  readonly #signal: AbortSignal;
  readonly #run: Runner;
  readonly #running = new Map<string, { kind: Schedule["kind"]; ended: Promise<unknown> }>();
  /** What the last look found due and has yet to start, and how the file stood then. */
  #waiting: { stamp: string; runs: Set<Due> } = { stamp: "", runs: new Set() };
  readonly #workflowStamps = new Map<string, string>();
  #file: { stamp: string; reading: Reading } | undefined;
  #todos = { stamp: "", lookedAt: 0, next: Number.POSITIVE_INFINITY };

  constructor(signal: AbortSignal, run: Runner = runSchedule) {
    this.#run = run;
    this.#signal = signal;
  }

  /** Starts what is due as there is room, the longest overdue first, and does not wait for it. */
  async look(place: Place): Promise<void> {
    const silenced: Complaint[] = [];
    await this.#remind(place).catch((error) => {
      const lead = place.say("To-dos cannot ring:", "할 일 알림을 울릴 수 없습니다:");
      silenced.push({ about: [messageOf(error)], text: `${lead} ${messageOf(error)}` });
    });
    findCutRuns(place);
    const stamp = stampOf(place);
    const { schedules, problems } = await this.#read(place, stamp);
    const runs: Due[] = [];
    const unfit: Problem[] = [];
    for (const schedule of schedules) {
      try {
        const due = await this.#consider(place, schedule);
        if (due !== null && due <= Date.now() && !this.#running.has(keyOf(schedule.id))) runs.push({ schedule, due });
      } catch (error) {
        unfit.push({ id: schedule.id, cause: messageOf(error) });
      }
    }
    this.#waiting = { stamp, runs: new Set(runs.sort((a, b) => a.due - b.due)) };
    this.#startWaiting(place);
    const lead = place.say("This will not run until it is mended:", "고칠 때까지 실행하지 않습니다:");
    const complaints = [...problems, ...unfit].map((problem) => ({
      // Without its line, which edits above it change.
      about: [problem.id, problem.cause],
      text: `${lead} ${describeProblem(problem)}`,
    }));
    complain(place, [...complaints, ...silenced]);
  }

  async settled(): Promise<void> {
    while (this.#running.size > 0) await Promise.all([...this.#running.values()].map(({ ended }) => ended));
  }

  async #read(place: Place, stamp: string): Promise<Reading> {
    if (this.#file?.stamp !== stamp) {
      const reading = await allSchedules(place);
      retireAbsent(place, reading);
      this.#file = { stamp, reading };
    }
    return this.#file.reading;
  }

  /** Gives its due time. */
  async #consider(place: Place, schedule: Schedule): Promise<number | null> {
    if (schedule.enabled && !isGranted(place.state, schedule)) {
      await (await import("./survey.ts")).grantWritten(place, schedule);
    }
    const due = dueOf(place, schedule);
    if (due !== null && this.#hasNewWorkflowFile(place, schedule)) {
      await (await import("./survey.ts")).warnOfNewSteps(place, schedule);
    }
    return due;
  }

  #startWaiting(place: Place): void {
    const { stamp, runs } = this.#waiting;
    // After an edit, only the next look can tell what is still wanted.
    if (runs.size === 0 || this.#signal.aborted || stamp !== stampOf(place)) return;
    for (const run of runs) {
      const { schedule } = run;
      const alike = [...this.#running.values()].filter(({ kind }) => kind === schedule.kind);
      if (alike.length >= MAX_RUNS_OF_A_KIND) continue;
      runs.delete(run);
      if (!this.#running.has(keyOf(schedule.id))) this.#start(place, schedule);
    }
  }

  #start(place: Place, schedule: Schedule): void {
    const key = keyOf(schedule.id);
    const ended = this.#run(place, schedule, { signal: this.#signal })
      .then((finished) => finished && place.log(`schedule ${schedule.id}: ${finished.status}`))
      .catch((error) => place.log(`schedule ${schedule.id}: ${messageOf(error)}`))
      .finally(() => {
        this.#running.delete(key);
        this.#startWaiting(place);
      });
    this.#running.set(key, { kind: schedule.kind, ended });
  }

  #hasNewWorkflowFile({ haruHome }: Place, { id, workflow }: Schedule): boolean {
    if (!workflow) return false;
    const file = workflowFiles(haruHome).find(({ name }) => keyOf(name) === keyOf(workflow));
    const [before, stamp] = [this.#workflowStamps.get(id), file ? changeMarkOf(file.path) : ""];
    this.#workflowStamps.set(id, stamp);
    return before !== undefined && before !== stamp;
  }

  async #remind(place: Place): Promise<void> {
    const [stamp, now] = [changeMarkOf(fileIn(sourcesOf(place).notes_dir, "todos.md")), Date.now()];
    const { lookedAt, next } = this.#todos;
    if (!stamp || (stamp === this.#todos.stamp && lookedAt <= now && now < next)) return;
    this.#todos = { stamp, lookedAt: now, next: await (await import("./reminders.ts")).ringReminders(place) };
  }
}

function stampOf({ haruHome, zone }: Place): string {
  return `${changeMarkOf(schedulesPath(haruHome))} ${zone}`;
}
