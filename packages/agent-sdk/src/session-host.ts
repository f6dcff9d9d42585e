import type { AgentEvent } from "@haru/agent-core";
import { type PermissionMode, refuseUnimported, type Settings, updateSettings, type Wish } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { Command } from "./commands/command.ts";
import { builtInCommands } from "./commands/registry.ts";
import { askTrust, checkMode, configure, type Setup } from "./configure.ts";
import type { Extension } from "./extension.ts";
import { firstOfEach } from "./first-of-each.ts";
import type { Host } from "./host.ts";
import { Listeners } from "./listeners.ts";
import { createMcp } from "./mcp/mcp.ts";
import type { Mcp } from "./mcp/types.ts";
import { createPluginCommands } from "./plugins/commands.ts";
import type { SessionOptions } from "./session-types.ts";
import { createSkills } from "./skills/skills.ts";
import type { Skills } from "./skills/types.ts";
import { createSubagents } from "./subagents/subagents.ts";
import type { Subagents } from "./subagents/types.ts";
import { createWeb } from "./web/web.ts";
import { openAgent } from "./wiring/open-agent.ts";

/** Holds what lasts as long as a session does: its settings, its extensions and its current conversation. */
export class SessionHost implements Host {
  readonly options: SessionOptions;
  readonly listeners = new Listeners();
  readonly skills: Skills;
  readonly subagents: Subagents;
  readonly mcp: Mcp;
  readonly extensions: Extension[];
  setup: Setup;
  agent!: Agent;
  #mode: PermissionMode;
  #dropSettings: () => void = () => {};

  static async open(options: SessionOptions): Promise<SessionHost> {
    const host = new SessionHost(options, await configure(options));
    try {
      refuseUnimported(options.resume, host.setup.homes);
      host.#adopt(await openAgent(host, options));
    } catch (error) {
      await host.#closeExtensions();
      throw error;
    }
    await host.setup.configuration.markWarned();
    return host;
  }

  private constructor(options: SessionOptions, setup: Setup) {
    this.options = options;
    this.setup = setup;
    this.#mode = setup.mode;
    for (const warning of setup.warnings) this.warn(warning);
    this.subagents = createSubagents(this);
    this.skills = createSkills(this);
    this.mcp = createMcp(this);
    const { tools = [], commands = [], sources = [], extensions = [] } = options;
    this.extensions = [
      { commands: () => [...commands, ...builtInCommands], tools: () => tools, sources: () => sources },
      createPluginCommands(),
      this.subagents,
      createWeb(this),
      ...extensions.flatMap((create) => create(this)),
      this.skills,
      this.mcp,
    ];
  }

  /** Of two with one name, the earlier is kept. */
  commands(): Command[] {
    const all = this.extensions.flatMap((extension) => extension.commands?.() ?? []);
    return firstOfEach(all, ({ name }) => name);
  }

  readonly mode = (): PermissionMode => this.#mode;

  setMode(mode: PermissionMode): void {
    checkMode(mode, this.setup.configuration);
    this.#mode = mode;
  }

  readonly emit = (event: AgentEvent): void => this.listeners.emit(event);

  readonly warn = (text: string): void => this.emit({ type: "notice", text });

  async consent(title: string, wishes: Wish[], signal: AbortSignal): Promise<boolean> {
    const unagreed = await this.setup.configuration.unagreed(wishes);
    if (!unagreed) return true;
    const { choose } = this.options;
    if (!choose || !(await askTrust(title, unagreed, choose, signal))) return false;
    await unagreed.grant();
    return true;
  }

  async saveSettings(change: (current: Settings) => Settings): Promise<void> {
    await updateSettings(this.setup.homes.haruHome, change);
    await this.reload();
  }

  async allowForGood(texts: string[]): Promise<void> {
    const { configuration } = this.setup;
    const rules = [...configuration.rules, ...(await configuration.saveAllowRules(texts))];
    this.setup = { ...this.setup, configuration: { ...configuration, rules } };
    this.#applySettings();
  }

  async reload(): Promise<void> {
    const shown = this.setup.warnings;
    // What the user has not agreed to stays out, without a question in the middle of something else.
    this.setup = await configure(this.options, this.setup);
    for (const warning of this.setup.warnings) if (!shown.includes(warning)) this.warn(warning);
    this.#applySettings();
    await Promise.all(this.extensions.map((extension) => extension.reload?.()));
    this.emit({ type: "changed" });
  }

  async reopen(choice: Parameters<Host["reopen"]>[0]): Promise<void> {
    refuseUnimported(choice.resume, this.setup.homes);
    const old = this.agent;
    const isFresh = choice.resume === undefined;
    // A model that the program supplied cannot be found again by its name.
    const keepsModel = isFresh || choice.fork || old.models.current === this.options.model;
    const model = keepsModel ? old.models.current : undefined;
    const next = await openAgent(this, { persist: this.options.persist, ...choice, model, effort: old.models.effort });
    await old.lifecycle.end(isFresh ? "clear" : "resume");
    next.agent.conversation.queue.push(...old.conversation.queue.splice(0));
    next.agent.budget.takeOver(old.budget);
    this.#adopt(next, isFresh ? "clear" : undefined);
    await old.close();
    this.emit({ type: "changed" });
  }

  async close(reason: "prompt_input_exit" | "other"): Promise<void> {
    await this.agent.lifecycle.end(reason);
    await Promise.all([this.agent.close(), this.#closeExtensions()]);
  }

  #adopt({ agent, source }: Awaited<ReturnType<typeof openAgent>>, cause?: "clear"): void {
    this.agent = agent;
    this.#applySettings();
    agent.lifecycle.start(cause ?? source);
  }

  /** Rules and hooks are lent to the agent, so that a reload can take them back. */
  #applySettings(): void {
    const { configuration, plugins } = this.setup;
    const pluginHooks = configuration.allowsHooks ? plugins.flatMap((plugin) => plugin.hooks) : [];
    this.#dropSettings();
    const drops = [
      this.agent.permissions.add(configuration.rules),
      this.agent.hooks.add([...configuration.hooks, ...pluginHooks, ...(this.options.hooks ?? [])]),
    ];
    this.#dropSettings = () => {
      for (const drop of drops) drop();
    };
  }

  async #closeExtensions(): Promise<void> {
    await Promise.all(this.extensions.map((extension) => extension.close?.()));
  }
}
