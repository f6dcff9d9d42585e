import { keyOf, type Schedule, skillIn } from "./entry.ts";
import type { State } from "./state.ts";

/** What a schedule ran when the user agreed to it. */
export interface Grant {
  target: string;
  /** A digest of the workflow's steps, and the skills that they name. */
  steps?: { digest: string; skills: string[] };
  /** For each skill, the hash of its code. */
  skills: Record<string, string>;
}

export function targetOf({ kind, skill, workflow }: Schedule): string {
  return `${kind} ${keyOf(skill ?? workflow ?? "")}`;
}

/** A grant for another skill or workflow under the same id does not count. */
export function grantOf(state: State, schedule: Schedule): Grant | undefined {
  const grant: Grant | null = JSON.parse(state.job(keyOf(schedule.id))?.rights ?? "null");
  return grant?.target === targetOf(schedule) ? grant : undefined;
}

/** Whether nothing that the entry names is new to haru. */
export function isGranted(state: State, schedule: Schedule): boolean {
  if (schedule.kind === "promotion") return true;
  const grant = grantOf(state, schedule);
  const named = schedule.allow.flatMap((rule) => skillIn(rule) ?? []);
  return grant !== undefined && named.every((id) => Object.hasOwn(grant.skills, id));
}

export function saveGrant(state: State, key: string, grant: Grant): void {
  state.run(
    "INSERT INTO jobs (key, since, rights) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET rights = ?3",
    ...[key, Date.now(), JSON.stringify(grant)],
  );
}
