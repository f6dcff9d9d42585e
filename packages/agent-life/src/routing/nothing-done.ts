import { type Agent, callsOf, type Entry, entriesOf, issueReceipt, outcomesOf, textOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { localeIn, RUN_SKILL } from "../session/calls.ts";
import { recordsOf } from "./records.ts";
import { wordsFor } from "./words.ts";

/** They only read, but what they start may do more. */
const DELEGATING = ["Agent", "Skill"];

/** A model may say that it did what it was asked, with no call at all. The records say otherwise, under its reply. */
export async function sayIfNothingRan(life: Life, agent: Agent, turn: readonly Entry[]): Promise<void> {
  if (!entriesOf(turn, "reply").some(({ message }) => textOf(message).trim())) return;
  if (entriesOf(turn, "receipt").length > 0 || recordsOf(turn, "question").length > 0) return;
  if (await hasSkillRun(life, turn)) return;

  // A call that failed may still have changed something, and so may a tool that is not known here.
  const reading = agent.tools().flatMap(({ name, tier, forwards }) => (tier === "read" && !forwards ? name : []));
  const names = new Set(outcomesOf(turn).flatMap(({ denied, message }) => (denied ? [] : message.name)));
  const acting = [...names].filter(
    (name) => name !== RUN_SKILL && (DELEGATING.includes(name) || !reading.includes(name)),
  );
  const { nothingDone, onlyTools } = wordsFor(life);
  issueReceipt(agent, { status: "none", ...(acting.length > 0 ? onlyTools(acting.join(", ")) : nothingDone) });
}

/** Looking at the to-do list is not adding to it, so a skill that only reads counts only if it was the one meant. */
async function hasSkillRun(life: Life, turn: readonly Entry[]): Promise<boolean> {
  const programs = await life.programs.list(localeIn(life));
  const meant = recordsOf(turn, "route").map(({ data }) => data.skill);
  const allowed = entriesOf(turn, "decision").flatMap(({ allowed, callId }) => (allowed ? callId : []));
  const calls = entriesOf(turn, "reply").flatMap(({ message }) => callsOf(message));
  return programs.some(({ manifest: { id }, source }) => {
    if (!("folder" in source) && source.reach === "read" && !meant.includes(id)) return false;
    return calls.some((call) => call.name === RUN_SKILL && call.input.id === id && allowed.includes(call.id));
  });
}
