import { estimateTokens, type Tool } from "@haru/agent-core";
import { type ContextSource, specOf } from "@haru/agent-sessions";
import * as z from "zod";
import type { Agent } from "../agent.ts";
import type { Fleet } from "./fleet.ts";
import { instructionsNote, toolsNote } from "./notes.ts";
import { resourceTools } from "./resources.ts";
import { SEARCH, searchTools } from "./search.ts";
import type { Server } from "./server.ts";
import type { Listed } from "./server-tools.ts";

const SHARE_OF_WINDOW = 0.05;
const MAX_SHOWN_TOKENS = 6000;
const MAX_SHOWN_TOOLS = 64;
/** OpenAI takes 128 tools, haru's own included. */
export const MOST_TOOLS = 100;

/** The session's servers as one agent may see them: without what its rules deny outright. */
export class AgentView {
  readonly searchTools: Tool[];
  readonly #fleet: Fleet;
  readonly #agent: Agent;

  constructor(fleet: Fleet, agent: Agent) {
    this.#fleet = fleet;
    this.#agent = agent;
    this.searchTools = searchTools({
      tools: () => this.#findable(),
      resolve: (name) => this.#wholeName(name),
      absences: () =>
        this.#servers()
          .filter(({ offer, status }) => !offer && status !== "disabled")
          .map(({ name, status }) => `The MCP server ${name} has no tools yet (${status}).`),
    });
  }

  /** All of them while they fit in their share of the context. Past it, those of servers marked `alwaysLoad`. */
  toShow(): Tool[] {
    const { models, permissions } = this.#agent;
    const all = this.#findable();
    if (permissions.hides(SEARCH)) return all.slice(0, MOST_TOOLS);
    const share = Math.min(MAX_SHOWN_TOKENS, models.current.info.contextWindow * SHARE_OF_WINDOW);
    if (all.length <= MAX_SHOWN_TOOLS && estimateTokens(JSON.stringify(all.map(specOf))) <= share) return all;
    const wanted = this.#listed().filter(({ server }) => server.definition.entry.alwaysLoad === true);
    return wanted.slice(0, MOST_TOOLS).map(({ shown }) => shown);
  }

  /** A tool that is denied is found too, so that the denial is recorded and names its rule. */
  find(name: string): Tool | undefined {
    const tool = toolNamed(name, this.#fleet.tools()) ?? this.#resourceTools().find((one) => one.name === name);
    const [, standIn] = this.searchTools;
    if (tool || !standIn || !this.#absentServerOf(name)) return tool;
    // The prefix may show a tool whose server is away. Its call fails with the reason.
    return { ...standIn, name, input: z.unknown(), forwards: () => ({ name: this.#wholeName(name), input: {} }) };
  }

  sources(): ContextSource[] {
    const groups = (): Map<string, string[]> => {
      const listed = this.#listed();
      const namesOf = (server: Server): string[] =>
        listed.flatMap((one) => (one.server === server ? one.shown.name : []));
      const ofServers = this.#fleet.servers.map((server) => [this.#fleet.prefixOf(server), namesOf(server)] as const);
      return new Map([...ofServers, ["", this.#allowed(this.#resourceTools()).map(({ name }) => name)]]);
    };
    const inUse = (): Server[] => {
      const usable = new Set([...this.#servers(), ...this.#listed().map(({ server }) => server)]);
      return this.#fleet.servers.filter((server) => usable.has(server));
    };
    return [instructionsNote(inUse), toolsNote(groups)];
  }

  #wholeName(name: string): string {
    const listed = this.#fleet.tools().find(({ tool, shown }) => tool.name === name || shown.name === name);
    if (listed || this.#resourceTools().some((tool) => tool.name === name)) return listed?.tool.name ?? name;
    throw new Error(
      this.#absentServerOf(name)?.describe() ?? `There is no MCP tool named ${name}. ${SEARCH} finds them.`,
    );
  }

  #absentServerOf(toolName: string): Server | undefined {
    return this.#servers().find((server) => !server.offer && toolName.startsWith(this.#fleet.prefixOf(server)));
  }

  #findable(): Tool[] {
    return [...this.#listed().map(({ shown }) => shown), ...this.#allowed(this.#resourceTools())];
  }

  #allowed(tools: Tool[]): Tool[] {
    return tools.filter(({ name }) => !this.#agent.permissions.hides(name));
  }

  #listed(): Listed[] {
    return this.#fleet.tools().filter(({ tool }) => !this.#agent.permissions.hides(tool.name));
  }

  #servers(): Server[] {
    return this.#fleet.servers.filter((server) => !this.#agent.permissions.hides(`${this.#fleet.prefixOf(server)}*`));
  }

  #resourceTools(): Tool[] {
    const servers = this.#servers().filter(({ offer }) => offer?.hasResources);
    return resourceTools(servers, () => this.#agent.workspace.outputDir);
  }
}

export function toolNamed(name: string, listed: Listed[]): Tool | undefined {
  return listed.flatMap(({ tool, shown }) => [tool, shown]).find((tool) => tool.name === name);
}
