import { isAbsolute } from "node:path";
import { type JsonObject, messageOf, ruleProblem } from "@haru/agent-sdk";
import * as z from "zod";
import { MINUTE_MS } from "../dates/calendar.ts";
import { durationOf } from "../programs/time-limit.ts";
import { jsonObject, optional } from "../schemas.ts";
import { checkedZone, nextOf, onceOf } from "./times.ts";

/** One item of `schedules.yaml`. It has `cron` or `at`, and one of `skill`, `workflow` and `prompt`. */
export interface Entry {
  id: string;
  description?: string;
  cron?: string;
  at?: string;
  zone?: string;
  skill?: string;
  workflow?: string;
  prompt?: string;
  args?: JsonObject;
  allow?: string[];
  folder?: string;
  channel?: string;
  timeout?: string;
  enabled?: boolean;
}

/** An entry that has been checked, with its defaults filled in. */
export interface Schedule extends Entry {
  kind: "skill" | "workflow" | "prompt" | "promotion";
  zone: string;
  allow: string[];
  enabled: boolean;
  timeoutMs: number;
}

/** haru's own schedule. An entry with this id moves it, or turns it off. */
export const PROMOTION = "memory-promotion";
/** Set for whatever a schedule starts, to its id. */
export const RUNNING_VARIABLE = "HARU_SCHEDULE";
/** As a channel: only failures are sent. */
export const SILENT = "none";

const KINDS = ["skill", "workflow", "prompt"] as const;
const CHANNELS = ["telegram", "discord", "desktop", SILENT];
const DEFAULT_TIMEOUT_MS = 15 * MINUTE_MS;
const NIGHTLY = "0 3 * * *";

const text = z
  .union([z.string(), z.number().transform(String)], "must be text")
  .pipe(z.string().trim().normalize().min(1, "must not be empty").max(20_000, "must be at most 20,000 characters"));
const entrySchema = z.strictObject(
  {
    id: text.pipe(
      z.string().regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,63}$/u, "must be up to 64 letters, digits, - and _"),
    ),
    description: optional(z.coerce.string()),
    cron: optional(text),
    at: optional(text),
    zone: optional(text),
    skill: optional(text),
    workflow: optional(text),
    prompt: optional(text),
    args: optional(jsonObject),
    allow: optional(z.union([z.array(text), text.transform((rule) => [rule])], "must be a list of rules")),
    folder: optional(text),
    channel: optional(text.pipe(z.string().toLowerCase()).pipe(z.enum(CHANNELS, `must be ${CHANNELS.join(", ")}`))),
    timeout: optional(text),
    enabled: optional(z.coerce.string().pipe(z.stringbool("must be true or false"))),
    // Agent-Sin writes it, and it has no effect there either.
    approve: z.unknown().optional(),
  },
  {
    error: (issue): string => {
      if (issue.code !== "unrecognized_keys") return "must be a map of fields";
      const fields = Object.keys(entrySchema.shape).filter((field) => field !== "approve");
      return `there is no field "${issue.keys.join('", "')}". The fields are: ${fields.join(", ")}`;
    },
  },
);

/** Throws what is wrong with it. `hostZone` is for an entry that names none. */
export function scheduleOf(written: unknown, hostZone: string): Schedule {
  const { data, error } = entrySchema.safeParse(written);
  if (!data) throw new Error(error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; "));
  const { approve: _, ...entry } = data;
  const kind = kindOf(entry);
  const cron = entry.cron ?? (kind === "promotion" ? NIGHTLY : undefined);
  const { at, allow = [], folder, timeout } = entry;
  if ((cron === undefined) === (at === undefined)) throw new Error("it needs cron or at, and not both");

  const { zone: named } = entry;
  const zone = named === undefined ? hostZone : checked("zone", () => checkedZone(named));
  if (cron) checked("cron", () => nextOf(cron, zone, Date.now()));
  if (at) checked("at", () => onceOf(at, zone));
  for (const rule of allow) checked(`allow: ${rule}`, () => checkRule(rule));
  if (folder && !isAbsolute(folder) && !/^~(\/|$)/.test(folder)) throw new Error("folder: must start with / or ~/");
  const timeoutMs = timeout === undefined ? DEFAULT_TIMEOUT_MS : durationOf(timeout);
  if (timeoutMs === undefined) throw new Error("timeout: must be a time such as 90s or 5m, up to 24h");
  return { ...entry, kind, cron, zone, allow, timeoutMs, enabled: entry.enabled ?? true };
}

/** Ids that differ only in case are the same. */
export function keyOf(id: string): string {
  return id.trim().normalize().toLowerCase();
}

/** The skill that a rule such as `RunSkill(send)` names. */
export function skillIn(rule: string): string | undefined {
  return /^RunSkill\s*\(\s*([a-z][a-z\d-]*)\s*\)$/i.exec(rule)?.[1]?.toLowerCase();
}

function kindOf(entry: Entry): Schedule["kind"] {
  const [kind, another] = KINDS.filter((each) => entry[each] !== undefined);
  if (keyOf(entry.id) === PROMOTION) {
    if (kind || entry.at) throw new Error("this id is haru's own, and takes only cron, zone, timeout and enabled");
    return "promotion";
  }
  if (!kind || another) throw new Error("it needs one of skill, workflow and prompt");
  if (kind === "prompt" && entry.args) throw new Error("args: a prompt takes none");
  return kind;
}

function checkRule(rule: string): void {
  const problem = ruleProblem(rule);
  if (problem) throw new Error(problem);
  if (/^RunSkill\b/i.test(rule) && !skillIn(rule)) throw new Error("name one skill, as in RunSkill(weather)");
}

function checked<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`${field}: ${messageOf(error)}`);
  }
}
