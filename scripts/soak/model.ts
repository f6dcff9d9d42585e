// The model's side of a soak: what it says in each turn, and how its server fails.
import type { Dice, RecordedRequest, ScriptedReply } from "../../packages/testkit/src/index.ts";
import { bash, callsOf, change } from "./work.ts";

/** Every reply's text has one, which shows where that reply has got to. */
export const MARK = /reply-\d+-\d+\./g;
export const HOLDING = "holding";

const FAULTS: ScriptedReply[] = [
  { fault: "cut" },
  { fault: "reset" },
  { fault: "error" },
  { error: "rate_limit" },
  { error: "rate_limit", retryAfterSeconds: 0 },
  { error: "server" },
];

/** Where a turn waits to be stopped. A command that waits has changed files, and has left `HOLDING` in the home. */
export type Hold = "stream" | "command";

export function planTurn(dice: Dice, step: number, hold?: Hold): ScriptedReply[] {
  const reply = (round: number): ScriptedReply => ({
    text: `Working 중. reply-${step}-${round}.`,
    reasoning: dice.oneIn(2) ? `Thought ${step}-${round}` : undefined,
    calls: callsOf(dice, `${step}-${round}`),
  });
  const replies = dice.times(1, 7, reply);
  const last = reply(replies.length);
  if (hold === "stream") last.fault = "stall";
  else if (hold === "command")
    last.calls = [bash(`${change(dice)}; date >> held; setsid sleep 600 & touch ~/${HOLDING}; sleep 600`)];
  else last.calls = undefined;
  const attempts = [...replies, last].flatMap((one) =>
    dice.oneIn(5) ? [...dice.times(1, 2, () => ({ ...one, ...dice.pick(FAULTS) })), one] : [one],
  );
  if (step > 3 && dice.oneIn(15)) attempts.splice(dice.below(attempts.length), 0, { error: "overflow" });
  return attempts;
}

export function isForSummary({ text }: RecordedRequest): boolean {
  return text.includes("You summarise part of a conversation");
}

export function summaryOf(dice: Dice): ScriptedReply {
  return { text: "Facts: work.", ...(dice.oneIn(6) && dice.pick(FAULTS)) };
}
