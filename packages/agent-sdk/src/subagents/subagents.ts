import {
  ConfigError,
  messageOf,
  onceEach,
  readVariable,
  type Tool,
  type ToolOutput,
  textBlock,
} from "@haru/agent-core";
import type { AgentCheck, ContextSource, Prompt } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Command } from "../commands/command.ts";
import type { Mention } from "../extension.ts";
import type { Host } from "../host.ts";
import { agentTool, refusalOf } from "./agent-tool.ts";
import { checker } from "./built-in.ts";
import { Catalogue } from "./catalogue.ts";
import { agentsCommand, mentionOf } from "./command.ts";
import type { AgentDefinition } from "./definition.ts";
import { launch } from "./launch.ts";
import { Outfitter } from "./outfitter.ts";
import { describeEnding, lastWordsOf, reportOf } from "./report.ts";
import { listingSource, preloadSource } from "./sources.ts";
import { MAX_DEPTH, type Member, Tree } from "./tree.ts";
import type { AgentListing, Subagents, SubagentTask } from "./types.ts";

export function createSubagents(host: Host): Subagents {
  return new SessionSubagents(host);
}

class SessionSubagents implements Subagents {
  readonly outfitter: Outfitter;
  readonly #host: Host;
  readonly #catalogue: Catalogue;
  readonly #warnOnce: (text: string) => void;
  /** By the signal of the session's turn. */
  readonly #trees = new WeakMap<AbortSignal, Tree>();
  readonly #members = new WeakMap<Agent, Member>();
  readonly #tools = new WeakMap<Agent, Tool[]>();

  constructor(host: Host) {
    this.#host = host;
    this.#warnOnce = onceEach(host.warn);
    this.#catalogue = new Catalogue(host, this.#warnOnce);
    this.outfitter = new Outfitter(host, this.#warnOnce);
  }

  list(): AgentListing[] {
    return this.#catalogue.agents.map(({ name, description, model, source }) => ({ name, description, model, source }));
  }

  commands(): Command[] {
    return [agentsCommand(this.#catalogue)];
  }

  mentions(): Mention[] {
    return this.#catalogue.agents.map(mentionOf);
  }

  tools(agent: Agent): Tool[] {
    if ((this.#members.get(agent)?.depth ?? 0) >= MAX_DEPTH) return [];
    const tools = this.#tools.get(agent) ?? [agentTool(agent, this.#catalogue, (...task) => this.run(...task))];
    this.#tools.set(agent, tools);
    return tools;
  }

  sources(agent: Agent): ContextSource[] {
    return [preloadSource(this.#host, agent, this.#warnOnce), listingSource(agent, this.#catalogue)];
  }

  ready(): Promise<void> {
    return this.#catalogue.refresh();
  }

  reload(): Promise<void> {
    return this.#catalogue.refresh();
  }

  async sessionAgent(): Promise<AgentDefinition | undefined> {
    const { options, setup } = this.#host;
    const name = options.agent ?? setup.configuration.settings.agent;
    // Not awaited unless it is needed: the list is there for completion soon after the prompt is.
    const loading = this.#catalogue.refresh();
    if (!name) return undefined;
    await loading;
    try {
      return this.#catalogue.named(name);
    } catch (error) {
      if (options.agent) throw new ConfigError(messageOf(error));
      this.#warnOnce(`The agent setting has no effect. ${messageOf(error)}`);
      return undefined;
    }
  }

  async run(task: SubagentTask, parent: Agent, signal: AbortSignal): Promise<ToolOutput> {
    const role = this.#catalogue.named(task.type);
    const refusal = await refusalOf(parent, role.name);
    if (refusal) throw new Error(`The agent ${role.name} cannot run: ${refusal}.`);

    const above = this.#members.get(parent);
    const tree = above?.tree ?? this.#trees.get(signal) ?? new Tree(signal, parent);
    this.#trees.set(signal, tree);
    const member = tree.admit(above);
    const work = (): Promise<ToolOutput> => member.work(() => this.#work(role, task, parent, member));
    const output = await (above ? above.waitFor(work) : work());
    return tree.isDeclined ? { ...output, declined: true } : output;
  }

  async check({ system, prompt, model }: AgentCheck, parent: Agent, signal: AbortSignal): Promise<string> {
    const task = { role: checker(system), parent, model, prompt: (): Prompt => ({ content: [textBlock(prompt)] }) };
    const run = await launch(this.#host, { ...task, warn: () => {} }, signal);
    if (run.end.reason !== "completed" && run.end.reason !== "max_rounds") throw new Error(describeEnding(run.end));
    return lastWordsOf(run);
  }

  async #work(role: AgentDefinition, task: SubagentTask, parent: Agent, member: Member): Promise<ToolOutput> {
    if (member.signal.aborted) throw new Error("Interrupted before it started.");
    const chosen = readVariable(this.#host.options.env, "CLAUDE_CODE_SUBAGENT_MODEL");
    const model = [chosen, task.model].find((name) => name && name !== "inherit");
    const prompt = (subagent: Agent): Prompt => {
      this.#members.set(subagent, member);
      return task.prompt(subagent);
    };
    const started = { role, parent, model, callId: task.callId, prompt, approve: member.approve, warn: this.#warnOnce };
    return reportOf(await launch(this.#host, started, member.signal), parent.cwd);
  }
}
