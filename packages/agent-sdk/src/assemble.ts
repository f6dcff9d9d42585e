import { createFileTools, createShellTools, messageOf, modelName } from "@haru/agent-core";
import {
  Budget,
  Compactor,
  Conversation,
  createCheckpoints,
  createHooks,
  createPermissions,
  DEFAULT_CONTEXT,
  DEFAULT_MAX_TURNS,
  dateSource,
  exitPlanModeTool,
  folderSource,
  Gate,
  historyTool,
  InstructionSource,
  interruptionSource,
  nudgeSource,
  openSession,
  type PermissionMode,
  planModeSource,
  secretVariables,
  systemPrompt,
} from "@haru/agent-sessions";
import { type Setup, SYSTEM_DIR } from "./configure.ts";
import { Lifecycle } from "./lifecycle.ts";
import { Models } from "./models.ts";
import type { SessionParts } from "./parts.ts";
import type { SessionOptions } from "./session-types.ts";

/** What the parts need from the session that owns them. */
export interface Owner {
  mode(): PermissionMode;
  leavePlanMode(): void;
  warn(text: string): void;
}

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

  const workspace = { root: cwd, userHome: homes.userHome, env, outputDir };
  const shell = createShellTools(workspace);
  const ownTools = [historyTool(timeline), exitPlanModeTool(mode, owner.leavePlanMode)];
  const tools = [
    ...shell.tools,
    ...createFileTools({ ...workspace, shellDirectory: shell.directory }),
    ...ownTools,
    ...(options.tools ?? []),
  ];

  const permissions = createPermissions({ rules, project: cwd, directories, homes, outputDir, env });
  const hooks = createHooks({
    ...{ hooks: configuration.hooks, cwd, env, timeline, outputDir, mode, effort, warn },
    directory: shell.directory,
    model: (name) => models.named(name),
    matches: (...args) => permissions.matches(...args),
  });
  const lifecycle = new Lifecycle(hooks);
  // A session that is not kept keeps its copies of files with its output, which goes when it closes.
  const haruHome = path === undefined ? outputDir : homes.haruHome;
  const checkpoints = createCheckpoints({
    root: cwd,
    directories,
    haruHome,
    userHome: homes.userHome,
    env,
    timeline,
    warn,
  });

  const compactor = new Compactor({
    ...{ timeline, effort, notify: warn },
    model: () => models.current,
    settings: { ...DEFAULT_CONTEXT, ...settings.context },
    async mayCompact(trigger, focus, signal) {
      const { halt, block } = await hooks.run({ name: "PreCompact", trigger, focus }, signal);
      return halt ?? block;
    },
    async compacted(signal) {
      await lifecycle.started("compact", signal);
      // Sources were polled before the compaction, and after /compact this process may send nothing more.
      const text = lifecycle.poll();
      if (text !== undefined) conversation.tell(lifecycle.topic, { text });
    },
  });
  const instructions = new InstructionSource(
    { cwd, ...homes, systemDir: SYSTEM_DIR, excludes: settings.claudeMdExcludes },
    warn,
  );
  const conversation: Conversation = new Conversation({
    ...{ timeline, compactor, hooks, effort, warn },
    model: () => modelName(models.current.info),
    system: () => systemPrompt(cwd),
    tools: tools.filter((tool) => !permissions.hides(tool.name)),
    sources: [
      instructions,
      lifecycle,
      dateSource(),
      folderSource(cwd),
      planModeSource(mode),
      interruptionSource,
      nudgeSource,
    ],
  });

  const gate = new Gate({
    ...{ tools, timeline, permissions, hooks, checkpoints, outputDir },
    canAsk: options.approve !== undefined,
    circumstances: () => ({
      mode: mode(),
      shellDirectory: shell.directory(),
      hasOutsideText: timeline.entries.some((entry) => entry.type === "result" && entry.outsideText),
    }),
    async remember(texts) {
      try {
        const saved = await configuration.saveAllowRules(texts);
        permissions.add(saved);
        setup.configuration = { ...setup.configuration, rules: [...setup.configuration.rules, ...saved] };
      } catch (error) {
        warn(`Allowed this once, but the rule was not saved: ${messageOf(error)}`);
      }
    },
    admit: (result) => compactor.admit(result),
    touched: (paths) => instructions.touched(paths),
  });
  const budget = new Budget({
    ...{ timeline, notify: warn },
    maxRounds: options.maxRounds ?? settings.maxTurns ?? DEFAULT_MAX_TURNS,
    maxUsd: options.maxBudgetUsd ?? settings.maxBudgetUsd,
    announcesSpending: options.approve !== undefined,
  });

  const close = async (): Promise<void> => {
    await Promise.all([shell.close(), hooks.close()]);
    await checkpoints.close();
    stored.close();
  };
  return { cwd, path, models, timeline, conversation, compactor, gate, hooks, lifecycle, checkpoints, budget, close };
}

function without(env: SessionOptions["env"], names: string[]): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) if (value !== undefined && !names.includes(name)) kept[name] = value;
  return kept;
}
