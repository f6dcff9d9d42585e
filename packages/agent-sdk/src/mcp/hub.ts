import { type Tool, textOf, unlessAborted } from "@haru/agent-core";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import { definitionsOf } from "./definitions.ts";
import { Fleet } from "./fleet.ts";
import { promptCommands } from "./prompts.ts";
import { resourceMentions } from "./resources.ts";
import { callTool } from "./server-tools.ts";
import type { Mcp } from "./types.ts";
import { AgentView, MOST_TOOLS, toolNamed } from "./view.ts";

/** The extension points at which servers add to a session. */
type Joined =
  "tools" | "optionalTools" | "findTool" | "sources" | "commands" | "mentions" | "ready" | "reload" | "close";

export type Hub = Mcp & Required<Pick<Mcp, Joined>> & { fleet: Fleet };

/** Joins a session's servers to it. */
export function createHub(host: Host): Hub {
  const outputDir = (): string => host.agent.workspace.outputDir;
  const fleet = new Fleet(definitionsOf(host), host, outputDir);
  const ownFleets = new Set<Fleet>();
  const views = new WeakMap<Agent, AgentView>();
  const viewOf = (agent: Agent): AgentView => {
    const view = views.get(agent) ?? new AgentView(fleet, agent);
    views.set(agent, view);
    return view;
  };

  /** A subagent's own tool under its whole name, if it was given the short one. */
  const ownTool = (name: string, agent: Agent): Tool | undefined => {
    const owned = [...ownFleets].flatMap((own) => own.tools());
    return toolNamed(
      name,
      owned.filter(({ shown }) => agent.optionalTools.includes(shown)),
    );
  };

  return {
    fleet,
    servers: () => fleet.servers.map((server) => fleet.statusOf(server)),
    allTools: () => fleet.tools().map(({ shown }) => shown),
    tools: (agent) => (fleet.servers.some(({ definition }) => !definition.isDisabled) ? viewOf(agent).searchTools : []),
    optionalTools: (agent) => viewOf(agent).toShow(),
    findTool: (name, agent) => ownTool(name, agent) ?? viewOf(agent).find(name),
    sources: (agent) => viewOf(agent).sources(),
    commands: () => fleet.servers.flatMap((server) => promptCommands(server, fleet.prefixOf(server))),
    mentions: () => fleet.servers.flatMap(resourceMentions),
    async ready(signal) {
      const { waitsForServers = !host.options.choose } = host.options;
      // The turn itself reports an interrupt.
      if (waitsForServers) await unlessAborted(fleet.started(), signal).catch(() => {});
    },
    async call(server, tool, input, signal) {
      const output = await callTool(fleet.named(server), tool, input, { signal, progress() {} }, outputDir());
      if (output.isError) throw new Error(textOf(output));
      return textOf(output);
    },
    async connectOwn(entries, signal) {
      const definitions = Object.entries(entries).map(([name, entry]) => ({ name, entry, source: "an agent file" }));
      const own = new Fleet(definitions, host, outputDir);
      ownFleets.add(own);
      const close = (): Promise<void> => own.close().finally(() => ownFleets.delete(own));
      await unlessAborted(own.started(), signal).catch(async (error: unknown) => {
        await close();
        throw error;
      });
      const tools = own.tools().map(({ shown }) => shown);
      if (tools.length > MOST_TOOLS)
        host.warn(`An agent is given only the first ${MOST_TOOLS} tools of its own servers.`);
      return { tools: tools.slice(0, MOST_TOOLS), close };
    },
    reload: () => fleet.update(definitionsOf(host)),
    async close() {
      await Promise.all([fleet, ...ownFleets].map((one) => one.close()));
    },
  };
}
