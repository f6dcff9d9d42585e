import { randomBytes } from "node:crypto";
import type { AgentEvent, Approver } from "@haru/agent-core";
import type { Prompt } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import { Models } from "../models.ts";
import { runAgentTurn } from "../run-turn.ts";
import { agentTypesIn, type Bound, BUILT_IN_TOOLS, namesTool, sessionBounds } from "../wiring/bounds.ts";
import { wireAgent } from "../wiring/wire-agent.ts";
import type { AgentDefinition } from "./definition.ts";
import { seatFor } from "./outfitter.ts";
import type { EndedCall, Run } from "./report.ts";
import { openSubagentTimeline } from "./storage.ts";

export interface Launch {
  role: AgentDefinition;
  parent: Agent;
  /** Outranks the definition's. */
  model?: string;
  /** Without one, it is a hook's checker: nobody hears of it, and it fires no hooks. */
  callId?: string;
  prompt(subagent: Agent): Prompt;
  approve?: Approver;
  warn(text: string): void;
}

const REPORTING =
  "You work for another agent, and cannot talk to the user. Your last message is all that it reads: " +
  "make it a complete report, and say what you left undone.";

/** Runs a subagent from its prompt to its end. Throws if it cannot start. */
export async function launch(host: Host, task: Launch, signal: AbortSignal): Promise<Run> {
  const { role, parent, callId } = task;
  const { outfitter } = host.subagents;
  const started = Date.now();
  const model = task.model ? await parent.models.named(task.model) : await outfitter.model(role, parent.models, signal);
  const identity = { id: randomBytes(8).toString("hex"), type: role.name };
  const calls: EndedCall[] = [];
  const emit = (event: AgentEvent): void => {
    if (event.type === "tool_end") calls.push(event);
    if (callId !== undefined) parent.emit({ type: "subagent", callId, agent: identity, event });
  };
  const seat = seatFor(role, parent.cwd, callId === undefined ? [] : inheritedBounds(host, parent, role));
  const agent = wireAgent(host, {
    ...seat,
    system: callId === undefined ? seat.system : `${seat.system}\n\n${REPORTING}`,
    stored: openSubagentTimeline(parent, identity, host.warn),
    models: new Models(model, role.effort ?? parent.models.effort, host),
    under: { parent, identity, emit, approve: parent.approve && task.approve, firesHooks: callId !== undefined },
  });
  try {
    await outfitter.equip(role, agent, signal);
    checkTools(role, agent, host, task.warn);
    const end = await runAgentTurn(agent, task.prompt(agent), signal);
    return { identity, entries: agent.timeline.all, calls, end, durationMs: Date.now() - started };
  } finally {
    await agent.close();
  }
}

/** A session run as a coordinator, with `Agent(worker)`, has few tools itself and gives the worker its own. */
function inheritedBounds(host: Host, parent: Agent, role: AgentDefinition): Bound[] {
  const own = parent.bounds.at(-1);
  if (parent.identity || !own || !agentTypesIn(own)?.includes(role.name)) return parent.bounds;
  return [...sessionBounds(host.options), { ...own, tools: undefined }];
}

function checkTools(
  { name, tools = [] }: AgentDefinition,
  agent: Agent,
  { mcp }: Host,
  warn: (text: string) => void,
): void {
  const all = [...agent.tools(), ...agent.optionalTools, ...mcp.allTools()].map((tool) => tool.name);
  const usable = all.filter((tool) => !agent.permissions.hides(tool));
  const isStarting = mcp.servers().some(({ status }) => status === "pending");
  const isThere = (entry: string): boolean =>
    (isStarting && entry.startsWith("mcp__")) || usable.some((tool) => namesTool(entry, tool));
  if (tools.length > 0 && agent.optionalTools.length === 0 && !tools.some(isThere)) {
    throw new Error(`The agent ${name} cannot run: none of its tools is here (${tools.join(", ")}).`);
  }
  const unknown = tools.filter((entry) => !isThere(entry) && !BUILT_IN_TOOLS.some((tool) => namesTool(entry, tool)));
  if (unknown.length > 0) warn(`The agent ${name} runs without ${unknown.join(", ")}: there is no such tool here.`);
}
