import {
  type Agent,
  type Approval,
  type Attachment,
  invoke,
  issueAnswer,
  type JsonObject,
  messageOf,
  ownCallId,
} from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Outcome } from "../programs/types.ts";
import { callOf, forgetCall, RUN_SKILL, type SkillCall } from "./calls.ts";
import { notRun, outcomeOf, reportOf, settle, wordsOf } from "./outcomes.ts";
import { resultNote } from "./result-note.ts";

export interface SkillRequest {
  id: string;
  args: JsonObject;
  approval: Approval;
  /** How many skills are running above it. */
  depth?: number;
  /** The zone that its days are cut in, if not the machine's. */
  zone?: string;
}

const ANSWERED =
  "haru has answered that message itself, with a program skill. Do not answer it, or run the skill again.";

/** Runs a skill through the gate, with its receipt if it has a side effect. Never throws. */
export async function runSkill(life: Life, agent: Agent, request: SkillRequest, signal: AbortSignal): Promise<Outcome> {
  const { call, outcome } = await pass(life, agent, request, signal);
  return call.waiting === undefined ? outcome : { ...outcome, summary: `${outcome.summary} ${call.waiting}` };
}

/** Runs a skill as the whole answer to a prompt, shows its result, and concludes the turn. Never throws. */
export async function answerWithSkill(
  life: Life,
  agent: Agent,
  request: SkillRequest,
  signal: AbortSignal,
): Promise<Attachment[]> {
  // Said first: were haru killed now, the model would take the prompt for an open request.
  agent.conversation.tell("program", { text: ANSWERED });
  const { callId, call, outcome } = await pass(life, agent, request, signal);
  const hasWorked = outcome.status === "ok" || outcome.status === "skipped";
  if (call.waiting !== undefined) issueAnswer(agent, call.waiting, callId);
  else if (!call.isOwed && hasWorked)
    issueAnswer(agent, wordsOf(outcome) || `${request.id}: ${outcome.status}`, callId);
  else if (!call.isOwed) settle(agent, callId, call, request.id, outcome);
  agent.conversation.conclude();

  const report = call.waiting === undefined ? reportOf(outcome, call.isOwed ?? false) : `It asked: ${call.waiting}`;
  return [await resultNote(agent, request.id, report)];
}

async function pass(
  { host }: Life,
  agent: Agent,
  { id, args, approval, depth = 0, zone }: SkillRequest,
  signal: AbortSignal,
): Promise<{ callId: string; call: SkillCall; outcome: Outcome }> {
  const callId = ownCallId();
  const call = Object.assign(callOf(agent, callId), { depth, zone });
  try {
    const result = await invoke(agent, { name: RUN_SKILL, input: { id, args }, approval, id: callId }, signal);
    if (result.halt) host.warn(result.halt);
    return { callId, call, outcome: outcomeOf(call, result) };
  } catch (error) {
    forgetCall(agent, callId);
    const outcome =
      call.outcome ?? notRun("error", signal.aborted ? "Not run: the turn ended first." : messageOf(error));
    if (call.isOwed) settle(agent, callId, call, id, outcome);
    return { callId, call, outcome };
  }
}
