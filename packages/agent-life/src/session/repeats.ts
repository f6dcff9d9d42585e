import { hash } from "node:crypto";
import {
  type Entry,
  entriesOf,
  isJsonObject,
  type JsonObject,
  lastTurnOf,
  openTurnOf,
  type Timeline,
} from "@haru/agent-sdk";
import type { Outcome } from "../programs/types.ts";

const KIND = "side-effect";

export function recordEffect(timeline: Timeline, id: string, args: JsonObject, status: Outcome["status"]): void {
  timeline.append({ type: "custom", kind: KIND, data: { id, digest: digestOf(args), status } });
}

/** Why running this side effect might do the same thing twice. A rewind takes none back, so every branch counts. */
export function repeatReason({ all }: Timeline, id: string, args: JsonObject, isModels: boolean): string | undefined {
  const digest = digestOf(args);
  const runsIn = (entries: readonly Entry[]): JsonObject[] =>
    entriesOf(entries, "custom").flatMap(({ kind, data }) => (kind === KIND && data.id === id ? [data] : []));
  const runs = runsIn(all);
  // A model that tries again may well reword the arguments.
  if ([runs.at(-1), runs.findLast((run) => run.digest === digest)].some((run) => run?.status === "unknown")) {
    return `an earlier run of ${id} was cut off, and may have happened`;
  }
  const recent = runsIn(isModels ? lastTurnOf(all) : openTurnOf(all));
  const isDone = recent.some((run) => run.digest === digest && run.status === "ok");
  return isDone ? `this run of ${id} is the same as one that was just done` : undefined;
}

function digestOf(args: JsonObject): string {
  const sorted = (_: string, value: unknown): unknown =>
    isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return hash("sha256", JSON.stringify(args, sorted).normalize(), "base64url");
}
