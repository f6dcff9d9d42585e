import { type Approver, type Effort, oneAtATime, unlessAborted, type Workspace } from "@haru/agent-core";
import {
  type AgentCheck,
  Budget,
  type Checkpoints,
  checkpointsWithin,
  createCheckpoints,
  createHooks,
  createPermissions,
  DEFAULT_MAX_TURNS,
  type Hooks,
  type Permissions,
} from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import type { Lifecycle } from "../lifecycle.ts";
import { bounded } from "./bounds.ts";
import type { Seat } from "./seat.ts";

// What watches over an agent. The session's agent makes each part, and a subagent works under its parent's.

export function wirePermissions(host: Host, { bounds, under }: Seat, { env, outputDir }: Workspace): Permissions {
  const { cwd, homes, configuration } = host.setup;
  const allowing = (texts: string[]): Permissions => {
    const rules = texts.map((text) => ({ behavior: "allow" as const, text, source: "an agent's tools", anchor: cwd }));
    return createPermissions({ rules, project: cwd, directories: configuration.directories, homes, outputDir, env });
  };
  return bounded(under ? under.parent.permissions.within() : allowing([]), bounds, allowing);
}

export function wireHooks(host: Host, { stored, models, under }: Seat, { env }: Workspace, agent: () => Agent): Hooks {
  const scope = {
    agent: under?.identity,
    timeline: stored.timeline,
    outputDir: stored.outputDir,
    effort: (): Effort | undefined => models.effort,
    directory: (): string => agent().shell.directory(),
    askAgent: (check: AgentCheck, signal: AbortSignal): Promise<string> => host.subagents.check(check, agent(), signal),
  };
  if (under?.firesHooks) return under.parent.hooks.within(scope);
  return createHooks({
    ...scope,
    hooks: [],
    cwd: host.setup.cwd,
    env,
    mode: host.mode,
    warn: host.warn,
    model(name) {
      if (agent().budget.isSpent()) throw new Error("the spending limit has been reached");
      return models.named(name);
    },
    matches: (...call) => agent().permissions.matches(...call),
    callMcpTool: (...call) => host.mcp.call(...call),
  });
}

export function wireCheckpoints(host: Host, { stored, under }: Seat, workspace: Workspace): Checkpoints {
  const { timeline, outputDir, path } = stored;
  if (under) return checkpointsWithin(under.parent.checkpoints, under.identity.id, timeline);
  const { homes, configuration } = host.setup;
  // A session that is not kept keeps its copies of files with its output, which goes when it closes.
  const haruHome = path === undefined ? outputDir : homes.haruHome;
  return createCheckpoints({
    ...workspace,
    directories: configuration.directories,
    haruHome,
    timeline,
    warn: host.warn,
  });
}

export function wireBudget({ options, setup, warn }: Host, { stored, maxRounds, under }: Seat): Budget {
  const { settings } = setup.configuration;
  const sessionRounds = options.maxRounds ?? settings.maxTurns ?? DEFAULT_MAX_TURNS;
  const limits = {
    timeline: stored.timeline,
    notify: warn,
    maxRounds: Math.min(sessionRounds, maxRounds ?? sessionRounds),
    maxUsd: options.maxBudgetUsd ?? settings.maxBudgetUsd,
    announcesSpending: options.approve !== undefined,
  };
  return new Budget(limits, under?.parent.budget);
}

/** Every request of the tree passes the session's approver, which puts them one at a time. */
export function wireApprover(host: Host, { asksNothing, under }: Seat, lifecycle: Lifecycle): Approver | undefined {
  const approve = under ? under.approve : host.options.approve && lifecycle.notifying(host.options.approve);
  if (!approve || asksNothing) return undefined;
  if (under) return (request, signal) => approve({ ...request, agent: under.identity }, signal);
  const inTurn = oneAtATime();
  return (request, signal) =>
    inTurn(async () => {
      signal.throwIfAborted();
      return unlessAborted(approve(request, signal), signal);
    });
}
