// Each turn and each scheduled run has a process of its own, so that the service stays small however much it has done.
import type { ApprovalRequest, OpenQuestion, Question } from "@haru/agent-sdk";
import type { Schedule } from "../../schedules/entry.ts";
import type { RunRow } from "../../schedules/state.ts";
import type { Reply } from "../service.ts";
import type { Said } from "../talk.ts";

/** The hidden subcommand. */
export const SERVE_WORKER_COMMAND = "__serve-worker";

export type Job =
  { kind: "turn"; said: Said; canAsk: boolean; known: string[] } | { kind: "schedule"; schedule: Schedule };

export interface Results {
  turn: { reply: Reply; known: string[] };
  schedule: { status: RunRow["status"] } | undefined;
}

/** What a worker can ask of the service, each with its argument. */
export interface Calls {
  log: string;
  notice: string;
  begin: { session: string; firstEntry: number };
  approve: ApprovalRequest;
  choose: Question;
  ask: OpenQuestion;
}

export type ToWorker = { type: "job"; job: Job } | { type: "stop" } | { type: "answer"; id: number; value?: unknown };

export type FromWorker =
  | { type: "call"; id: number; name: keyof Calls; argument: unknown }
  | { type: "cancel"; id: number }
  | { type: "returned"; value?: unknown }
  | { type: "threw"; cause: string };
