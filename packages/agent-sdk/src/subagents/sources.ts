import { hash } from "node:crypto";
import { messageOf, oneLine } from "@haru/agent-core";
import { type ContextSource, entriesOf } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import { refusalOf } from "./agent-tool.ts";
import type { Catalogue } from "./catalogue.ts";
import type { AgentDefinition } from "./definition.ts";

const TOPIC = "agents";
const LONGEST_DESCRIPTION = 400;
const SHORTEST_DESCRIPTION = 30;
/** Characters of the listing for each token of the window: about 2% of it. */
const SHARE = 0.08;

/** Tells the model which agents it can start, and again whenever that changes. */
export function listingSource(agent: Agent, catalogue: Catalogue): ContextSource {
  return {
    topic: TOPIC,
    async poll(entries, isNewTurn) {
      if (!isNewTurn || !agent.tools().some(({ name }) => name === "Agent")) return undefined;
      const usable: AgentDefinition[] = [];
      for (const role of catalogue.agents) if (!(await refusalOf(agent, role.name))) usable.push(role);
      // Whatever else is cut from a long list, these stay.
      usable.sort((a, b) => Number(b.origin === "built-in") - Number(a.origin === "built-in"));
      const last = entriesOf(entries, "context").findLast(({ topic }) => topic === TOPIC);
      if (usable.length === 0 && !last) return undefined;
      const text = listingOf(usable, agent.models.current.info.contextWindow * SHARE);
      const key = hash("sha256", text).slice(0, 16);
      return last?.keys?.[0] === key ? undefined : { text, keys: [key], pinned: true };
    },
  };
}

/** Descriptions give way first, then names. */
function listingOf(roles: AgentDefinition[], room: number): string {
  const forNames = roles.reduce((sum, { name }) => sum + name.length + "\n- : ".length, 0);
  const length = Math.min(LONGEST_DESCRIPTION, Math.floor((room - forNames) / roles.length));
  const lines: string[] = [];
  let left = room;
  for (const { name, description } of roles) {
    const line = length < SHORTEST_DESCRIPTION ? name : `${name}: ${oneLine(description, length)}`;
    left -= line.length + "\n- ".length;
    if (left >= 0) lines.push(line);
  }
  if (lines.length < roles.length) lines.push(`and ${roles.length - lines.length} more, which the user can name`);
  return ["Values for the Agent tool's subagent_type:", ...lines].join("\n- ");
}

/** Gives an agent the skills that its definition names, once. */
export function preloadSource(host: Host, agent: Agent, warn: (text: string) => void): ContextSource {
  return {
    topic: "skills",
    async poll(entries, isNewTurn, signal): Promise<undefined> {
      const role = isNewTurn ? host.subagents.outfitter.roleOf(agent) : undefined;
      for (const name of role?.skills ?? []) {
        const topic = `preloaded ${name}`;
        if (entriesOf(entries, "context").some((entry) => entry.topic === topic)) continue;
        try {
          for (const part of await host.skills.preload(name, topic, agent, signal)) agent.conversation.attach(part);
        } catch (error) {
          signal.throwIfAborted();
          warn(`The agent ${role?.name} runs without the skill ${name}: ${messageOf(error)}`);
        }
      }
    },
  };
}
