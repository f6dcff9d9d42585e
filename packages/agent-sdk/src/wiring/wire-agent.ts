import { delimiter } from "node:path";
import { createFileTools, createShellTools, type Tool } from "@haru/agent-core";
import {
  Budget,
  createCheckpoints,
  createHooks,
  createPermissions,
  DEFAULT_MAX_TURNS,
  exitPlanModeTool,
  historyTool,
  type OpenSession,
  secretVariables,
} from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import type { Models } from "../models.ts";
import { wireContext } from "./context.ts";
import { wireGate } from "./gate.ts";

export function wireAgent(host: Host, stored: OpenSession, models: Models): Agent {
  const { options, mode, warn, emit } = host;
  const { cwd, homes, configuration } = host.setup;
  const { settings, directories } = configuration;
  const { timeline, outputDir, path } = stored;
  const env = commandEnvironment(host);

  const place = { root: cwd, userHome: homes.userHome, env, outputDir };
  const shell = createShellTools(place, () => emit({ type: "changed" }));
  const workspace = { ...place, shellDirectory: shell.directory };
  const ownTools = [
    ...shell.tools,
    ...createFileTools(workspace),
    historyTool(timeline),
    exitPlanModeTool(mode, () => host.setMode("default")),
  ];
  const tools = (): Tool[] => [...ownTools, ...host.extensions.flatMap((extension) => extension.tools?.(agent) ?? [])];

  const permissions = createPermissions({ rules: [], project: cwd, directories, homes, outputDir, env });
  const hooks = createHooks({
    hooks: [],
    cwd,
    env,
    timeline,
    outputDir,
    mode,
    warn,
    get effort() {
      return models.effort;
    },
    directory: shell.directory,
    model: (name) => models.named(name),
    matches: permissions.matches,
    callMcpTool: (...call) => host.mcp.call(...call),
  });
  // A session that is not kept keeps its copies of files with its output, which goes when it closes.
  const haruHome = path === undefined ? outputDir : homes.haruHome;
  const checkpoints = createCheckpoints({ ...place, directories, haruHome, timeline, warn });
  const budget = new Budget({
    timeline,
    notify: warn,
    maxRounds: options.maxRounds ?? settings.maxTurns ?? DEFAULT_MAX_TURNS,
    maxUsd: options.maxBudgetUsd ?? settings.maxBudgetUsd,
    announcesSpending: options.approve !== undefined,
  });

  const base = {
    cwd,
    path,
    workspace,
    models,
    timeline,
    permissions,
    hooks,
    checkpoints,
    budget,
    shell,
    tools,
    mode,
    emit,
  };
  const { instructions, ...context } = wireContext(host, base, () => agent);
  const agent: Agent = {
    ...base,
    ...context,
    gate: wireGate(host, base, instructions, () => agent),
    approve: options.approve && context.lifecycle.notifying(options.approve),
    afterTurn: [],
    async close() {
      await Promise.all([shell.close(), hooks.close()]);
      await checkpoints.close();
      stored.close();
    },
  };
  return agent;
}

/** The environment of commands, hooks and servers: the user's, without haru's secrets. */
export function commandEnvironment({ options, setup }: Pick<Host, "options" | "setup">): Record<string, string> {
  const secrets = secretVariables(setup.configuration.settings);
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...options.env, ...setup.configuration.env })) {
    if (value !== undefined && !secrets.includes(name)) env[name] = value;
  }
  // Last, so that a plugin's program cannot stand in for one that a rule allows.
  const binFolders = setup.plugins.flatMap(({ binFolder }) => binFolder ?? []);
  if (binFolders.length > 0 && env.PATH) env.PATH = [env.PATH, ...binFolders].join(delimiter);
  return env;
}
