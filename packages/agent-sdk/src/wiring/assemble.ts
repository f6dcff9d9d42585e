import { createFileTools, createShellTools } from "@haru/agent-core";
import {
  Budget,
  createCheckpoints,
  createHooks,
  createPermissions,
  DEFAULT_MAX_TURNS,
  exitPlanModeTool,
  historyTool,
  openSession,
  secretVariables,
} from "@haru/agent-sessions";
import type { Setup } from "../configure.ts";
import { Models } from "../models.ts";
import type { SessionParts } from "../parts.ts";
import type { SessionOptions } from "../session-types.ts";
import type { Base, Owner } from "./base.ts";
import { wireContext } from "./context.ts";
import { wireGate } from "./gate.ts";

type Stored = Awaited<ReturnType<typeof openSession>>;

/** Opens a session's file and its model, and wires its parts together. */
export async function assemble(
  options: SessionOptions,
  setup: Setup,
  owner: Owner,
  source?: "clear",
): Promise<SessionParts> {
  const isResuming = options.continue || options.resume !== undefined;
  // A new session's model comes first, so that a missing key leaves no file behind.
  const early = isResuming ? undefined : await Models.open(options.model, setup, options.env);
  const stored = await openSession({
    ...options,
    cwd: setup.cwd,
    haruHome: setup.homes.haruHome,
    tempDir: options.env.TMPDIR || undefined,
    warn: owner.warn,
  });
  try {
    const lastModel = stored.timeline.all.findLast((entry) => entry.type === "prefix" || entry.type === "model")?.model;
    const models = early ?? (await Models.open(options.model ?? lastModel, setup, options.env));
    const parts = wire(options, setup, owner, stored, models);
    parts.lifecycle.start(source ?? stored.source);
    return parts;
  } catch (error) {
    stored.close();
    throw error;
  }
}

function wire(options: SessionOptions, setup: Setup, owner: Owner, stored: Stored, models: Models): SessionParts {
  const { cwd, homes, configuration } = setup;
  const { settings, rules, directories } = configuration;
  const { timeline, outputDir, path } = stored;
  const { mode, warn } = owner;
  const effort = options.effort ?? settings.effortLevel;
  const env = without({ ...options.env, ...configuration.env }, secretVariables(settings));

  const place = { root: cwd, userHome: homes.userHome, env, outputDir };
  const shell = createShellTools(place);
  const workspace = { ...place, shellDirectory: shell.directory };
  const ownTools = [historyTool(timeline), exitPlanModeTool(mode, owner.leavePlanMode)];
  const tools = [...shell.tools, ...createFileTools(workspace), ...ownTools, ...(options.tools ?? [])];

  const permissions = createPermissions({ rules, project: cwd, directories, homes, outputDir, env });
  const hooks = createHooks({
    hooks: configuration.hooks,
    cwd,
    env,
    timeline,
    outputDir,
    mode,
    effort,
    warn,
    directory: shell.directory,
    model: (name) => models.named(name),
    matches: permissions.matches,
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

  const base: Base = { ...owner, options, setup, workspace, models, effort, timeline, permissions, hooks };
  const context = wireContext(base, tools);
  const gate = wireGate(base, tools, checkpoints, context);

  const close = async (): Promise<void> => {
    await Promise.all([shell.close(), hooks.close()]);
    await checkpoints.close();
    stored.close();
  };
  return { ...context, cwd, path, models, timeline, gate, checkpoints, budget, close };
}

function without(env: SessionOptions["env"], names: string[]): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) if (value !== undefined && !names.includes(name)) kept[name] = value;
  return kept;
}
