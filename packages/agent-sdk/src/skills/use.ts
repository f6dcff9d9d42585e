import { messageOf, type ToolCall, type ToolOutput, textBlock, textOf } from "@haru/agent-core";
import { type Attachment, reminder } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import { ownCallId } from "../invoke.ts";
import { powersOf, Refusal, type Use } from "./consent.ts";
import { applyEffects, useModel } from "./effects.ts";
import { type Rendered, render } from "./render.ts";
import { attachmentsOf, withPinnedStart } from "./retention.ts";

/** Brings a skill into the conversation itself. One that fails leaves none of its grants behind. */
async function load(use: Use): Promise<Rendered> {
  const { skill, args, agent, host, signal } = use;
  const powers = await powersOf(use);
  const earlier = agent.afterTurn.length;
  try {
    applyEffects(skill, powers, agent, host);
    await useModel(skill, powers.model, agent, host);
    return await render(skill, args, agent, host, signal);
  } catch (error) {
    for (const undo of agent.afterTurn.splice(earlier).reverse()) undo();
    throw error;
  }
}

/** Gives a skill to a subagent as its task, and gives back the report. */
async function fork(use: Use, callId: string): Promise<ToolOutput> {
  const { skill, args, agent, host, signal } = use;
  const powers = await powersOf(use);
  const attach = async (subagent: Agent, signal: AbortSignal): Promise<Attachment[]> => {
    applyEffects(skill, powers, subagent, host);
    await useModel(skill, powers.model, subagent, host);
    return attachmentsOf([await render(skill, args, subagent, host, signal)], subagent);
  };
  const content = [textBlock(`Carry out the skill ${skill.name}, whose instructions follow, and report the result.`)];
  return host.subagents.run(
    { type: skill.agent, callId, prompt: (subagent) => ({ content, attach: (signal) => attach(subagent, signal) }) },
    agent,
    signal,
  );
}

/** Answers the model's call. A subagent has a context of its own already, so it does not fork again. */
export async function useForModel(use: Required<Use>, deliver: (skill: Rendered) => void): Promise<ToolOutput> {
  const { skill, agent, call } = use;
  try {
    if (skill.isForked && !agent.identity) return await fork(use, call.id);
    deliver(await load(use));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { content: [textBlock(error.message)], isError: true, declined: !error.comment };
  }
  const content = [textBlock(`Loaded ${skill.name}. Its instructions follow.`)];
  return { content, details: { type: "summary", text: "Loaded" } };
}

/** What goes with a prompt in which the user named these skills. */
export async function useAsCommands(uses: Use[], agent: Agent): Promise<Attachment[]> {
  const loaded: Rendered[] = [];
  const reports: Attachment[] = [];
  for (const use of uses) {
    if (use.skill.isForked) reports.push(await forkForUser(use));
    else loaded.push(await load(use));
  }
  return [...attachmentsOf(loaded, agent), ...reports];
}

/** Shown and recorded as a call, under which the subagent's work appears. */
async function forkForUser(use: Use): Promise<Attachment> {
  const { skill, args, agent, signal } = use;
  const subject = skill.name;
  const call: ToolCall = {
    type: "tool_call",
    id: ownCallId(),
    name: "Skill",
    input: { skill: subject, args },
  };
  agent.emit({ type: "tool_start", call, subject });
  const output = await fork(use, call.id).catch(
    (error: unknown): ToolOutput => ({ content: [textBlock(messageOf(error))], isError: true }),
  );
  const { content, isError = false, ...rest } = output;
  const result = { ...rest, message: { role: "tool" as const, callId: call.id, name: call.name, content, isError } };
  agent.timeline.append({ type: "invocation", call, subject, ...result });
  agent.emit({ type: "tool_end", call, subject, result });
  signal.throwIfAborted();
  if (isError) throw new Error(`The skill ${subject} did not finish. ${textOf(result.message)}`);
  const report = textOf(agent.compactor.admit(result).message);
  const text = `A subagent has carried out the skill ${subject}. Do not repeat its work; give the user its result:\n\n${report}`;
  return { topic: "skill", content: [reminder(text)] };
}

/** The model starts a subagent, and so its skills bring their text and their restrictions, but grant nothing. */
export async function preload({ skill, args, agent, host, signal }: Use, topic: string): Promise<Attachment[]> {
  applyEffects({ ...skill, effort: undefined }, { allowedTools: [], hooks: [], model: undefined }, agent, host);
  return withPinnedStart(await render(skill, args, agent, host, signal), topic, agent);
}
