import { type Agent, type Entry, entriesOf, issueReceipt, outcomesOf, textOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { RUN_SKILL } from "../session/calls.ts";
import { recordsOf } from "./records.ts";
import { wordsFor } from "./words.ts";

/** They only read, but what they start may do more. */
const DELEGATING = ["Agent", "Skill"];

/** A model may say that it did what it was asked, with no call at all. The records say otherwise, under its reply. */
export function sayIfNothingRan(life: Life, agent: Agent, turn: readonly Entry[]): void {
  if (!entriesOf(turn, "reply").some(({ message }) => textOf(message).trim())) return;
  if (entriesOf(turn, "receipt").length > 0 || recordsOf(turn, "question").length > 0) return;
  const ran = outcomesOf(turn).filter(({ denied }) => !denied);
  if (ran.some(({ message }) => message.name === RUN_SKILL && !message.isError)) return;

  // A call that failed may still have changed something, and so may a tool that is not known here.
  const reading = agent.tools().flatMap(({ name, tier, forwards }) => (tier === "read" && !forwards ? name : []));
  const names = new Set(ran.map(({ message }) => message.name));
  const acting = [...names].filter(
    (name) => name !== RUN_SKILL && (DELEGATING.includes(name) || !reading.includes(name)),
  );
  const words = wordsFor(life);
  const text = acting.length > 0 ? words.onlyTools(acting.join(", ")) : words.nothingDone;
  issueReceipt(agent, { status: "none", title: words.noSkill, text });
}
