import type { Tool } from "@haru/agent-core";
import type { ContextSource } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Command } from "../commands/command.ts";
import type { Host } from "../host.ts";
import { taskSource } from "../tasks.ts";
import { Catalogue } from "./catalogue.ts";
import { commandsOf } from "./commands.ts";
import { listingSources } from "./listing.ts";
import type { Rendered } from "./render.ts";
import { opened, type Skill } from "./skill.ts";
import { skillTool } from "./tool.ts";
import type { Skills } from "./types.ts";

/** Long enough for a screen to be drawn first. A prompt that comes sooner starts the search itself. */
const FIRST_SEARCH_MS = 50;

export function createSkills(host: Host): Skills {
  const catalogue = new Catalogue(host);
  const firstSearch = setTimeout(() => catalogue.refresh(), FIRST_SEARCH_MS).unref();
  const refresh = (): Promise<void> => {
    clearTimeout(firstSearch);
    return catalogue.refresh();
  };
  const joined = new WeakMap<Agent, ReturnType<typeof partsFor>>();
  const partsOf = (agent: Agent): ReturnType<typeof partsFor> => {
    const parts = joined.get(agent) ?? partsFor(catalogue, agent, host);
    joined.set(agent, parts);
    return parts;
  };
  let made: { from: Skill[]; commands: Command[] } | undefined;

  return {
    ready: refresh,
    reload: refresh,
    touched: (paths) => catalogue.touched(paths),
    close: async () => clearTimeout(firstSearch),
    list: () => catalogue.skills.map(({ name, description, path }) => ({ name, description, path })),
    tools: (agent) => [partsOf(agent).tool],
    sources: (agent) => [
      ...listingSources(catalogue, agent),
      ...(agent.identity || host.options.bare ? [] : [taskSource(agent, host)]),
      partsOf(agent).delivery,
    ],
    commands() {
      if (made?.from !== catalogue.skills) made = { from: catalogue.skills, commands: commandsOf(catalogue) };
      return made.commands;
    },
    async preload(name, topic, agent, signal) {
      const skill = catalogue.find(name);
      if (!skill) throw new Error(`There is no skill ${name}.`);
      if (!skill.isForModel) throw new Error(`Only the user can start the skill ${name}.`);
      return (await import("./use.ts")).preload({ skill: await opened(skill), args: "", agent, host, signal }, topic);
    },
  };
}

/** One conversation's Skill tool, and the source that passes on what it loaded once no call is waiting for a result. */
function partsFor(catalogue: Catalogue, agent: Agent, host: Host): { tool: Tool; delivery: ContextSource } {
  const loaded: Rendered[] = [];
  const tool = skillTool(catalogue, agent, host, (rendered) => loaded.push(rendered));
  const poll: ContextSource["poll"] = async (_, isNewTurn) => {
    const waiting = loaded.splice(0);
    // What an interrupted turn loaded is not for the next one.
    if (waiting.length === 0 || isNewTurn) return undefined;
    const { attachmentsOf } = await import("./retention.ts");
    for (const attachment of attachmentsOf(waiting, agent)) agent.conversation.attach(attachment);
    return undefined;
  };
  return { tool, delivery: { topic: "skill", poll } };
}
