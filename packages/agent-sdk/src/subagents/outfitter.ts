import { ConfigError, isRole, type JsonObject, type Model, oneAtATime } from "@haru/agent-core";
import { type ConfiguredHook, hookWish, parseHooks, systemPrompt, type Wish } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import type { Models } from "../models.ts";
import type { Bound } from "../wiring/bounds.ts";
import type { Seat } from "../wiring/seat.ts";
import type { AgentDefinition } from "./definition.ts";

/** What a definition decides about an agent before it is wired. `inherited` bounds hold as well. */
export function seatFor(
  role: AgentDefinition,
  cwd: string,
  inherited: Bound[],
): Omit<Seat, "stored" | "models"> & { system: string } {
  const { disallowedTools, isReadOnly, omitsInstructions, asksNothing } = role;
  const servers = Object.keys(role.servers ?? {}).map((name) => `mcp__${name.replace(/[^\w-]/g, "_")}__*`);
  const tools = role.tools && [...role.tools, ...servers];
  return {
    system: systemPrompt(cwd, role.prompt || undefined),
    bounds: [...inherited, { owner: `the agent ${role.name}`, tools, disallowedTools, isReadOnly }],
    maxRounds: role.maxTurns,
    omitsInstructions,
    asksNothing,
  };
}

/** Gives an agent the model, hooks and servers that its definition asks for, as far as the user agrees. */
export class Outfitter {
  readonly #host: Host;
  readonly #warn: (text: string) => void;
  readonly #inTurn = oneAtATime();
  readonly #refused = new Set<string>();
  readonly #roles = new WeakMap<Agent, AgentDefinition>();

  constructor(host: Host, warn: (text: string) => void) {
    this.#host = host;
    this.#warn = warn;
  }

  roleOf(agent: Agent): AgentDefinition | undefined {
    return this.#roles.get(agent);
  }

  async model(role: AgentDefinition, models: Models, signal: AbortSignal): Promise<Model> {
    const { model: name } = role;
    const inherit = (why: string): Model => {
      this.#warn(`The agent ${role.name} does not use the model ${name}: ${why}`);
      return models.current;
    };
    if (name?.includes("/") && !(await this.#agrees(role, [{ label: "agent model", value: name }], signal))) {
      return inherit("you have not agreed to it.");
    }
    try {
      const model = await models.named(name);
      const isUnknown = name !== undefined && !isRole(name.toLowerCase()) && model === models.current;
      return isUnknown && name !== model.info.id ? inherit("this provider has no such model.") : model;
    } catch (error) {
      if (error instanceof ConfigError) return inherit(error.message);
      throw error;
    }
  }

  /** Throws a `ConfigError` if the agent would run without one of its guards. */
  async equip(role: AgentDefinition, agent: Agent, signal: AbortSignal): Promise<void> {
    this.#roles.set(agent, role);
    if (role.ignored?.length) this.#warn(`${role.source}: haru does not honour ${role.ignored.join(", ")}.`);
    const hooks = await this.#hooksOf(role, agent);
    const servers = this.#serversOf(role);
    const wishes = [
      ...hooks.map(hookWish),
      ...servers.map(([name, value]): Wish => ({ label: `MCP server ${name}`, value })),
    ];
    if (wishes.length === 0) return;
    if (!(await this.#agrees(role, wishes, signal))) {
      const why = "its hooks and servers are not trusted. --trust allows them.";
      if (wishes.some(({ isGuard }) => isGuard)) throw new ConfigError(`The agent ${role.name} cannot run: ${why}`);
      return this.#warn(`The agent ${role.name} runs with less than it asks for: ${why}`);
    }
    agent.hooks.add(hooks);
    if (servers.length === 0) return;
    const { tools, close } = await this.#host.mcp.connectOwn(Object.fromEntries(servers), signal);
    agent.optionalTools.push(...tools);
    agent.afterClose.push(close);
  }

  async #hooksOf({ hooks, source }: AgentDefinition, { identity }: Agent): Promise<ConfiguredHook[]> {
    if (hooks === undefined || !this.#host.setup.configuration.allowsHooks) return [];
    const parsed = await parseHooks(hooks, source).catch((error: Error) => {
      throw new ConfigError(error.message);
    });
    const atStop = (hook: ConfiguredHook): ConfiguredHook => ({ ...hook, event: "SubagentStop", matcher: undefined });
    return parsed.map((hook) => (identity && hook.event === "Stop" ? atStop(hook) : hook));
  }

  #serversOf({ servers = {}, origin }: AgentDefinition): [string, JsonObject][] {
    if (this.#host.options.strictMcpConfig && origin !== "given") return [];
    return Object.entries(servers).filter((pair): pair is [string, JsonObject] => pair[1] !== null);
  }

  /** Agents that start together ask once, and a refusal holds for the session. */
  async #agrees({ name, origin, source }: AgentDefinition, wishes: Wish[], signal: AbortSignal): Promise<boolean> {
    if (origin !== "project" && origin !== "plugin") return true;
    const key = JSON.stringify([source, wishes]);
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      if (this.#refused.has(key)) return false;
      const agrees = await this.#host.consent(`Trust the agent ${name}? ${source} asks for this:`, wishes, signal);
      signal.throwIfAborted();
      if (!agrees) this.#refused.add(key);
      return agrees;
    });
  }
}
