import { createFileTools, createShellTools, type Tool } from "@haru/agent-core";
import { exitPlanModeTool, historyTool, holdsOutsideText } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import { commandEnvironment } from "../command-environment.ts";
import type { Host } from "../host.ts";
import { askUserTool } from "../tools/ask-user.ts";
import { todoWriteTool } from "../tools/todo-write.ts";
import type { Base } from "./base.ts";
import { offers } from "./bounds.ts";
import { ruledName, wireContext } from "./context.ts";
import { wireGate } from "./gate.ts";
import { wireApprover, wireBudget, wireCheckpoints, wireHooks, wirePermissions } from "./oversight.ts";
import type { Seat } from "./seat.ts";

/** Joins a conversation's parts, for the session's own agent and for a subagent alike. */
export function wireAgent(host: Host, seat: Seat): Agent {
  const { options, mode } = host;
  const { cwd, homes } = host.setup;
  const { stored, models, bounds, under } = seat;
  const { timeline, outputDir, path } = stored;

  // The parent's holds what its SessionStart hooks exported.
  const env = under?.parent.workspace.env ?? commandEnvironment(host);
  const place = { root: cwd, userHome: homes.userHome, env, outputDir };
  const shell = createShellTools(place, () => host.emit({ type: "changed" }));
  const workspace = { ...place, shellDirectory: shell.directory };

  const ownTools: Tool[] = [...shell.tools, ...createFileTools(workspace), historyTool(timeline), todoWriteTool()];
  if (!under) ownTools.push(exitPlanModeTool(mode, () => host.setMode("default")));
  const canBeAnswered = !under && !seat.asksNothing && (options.ask ?? options.approve) !== undefined;

  const base: Base = {
    identity: under?.identity,
    cwd,
    path,
    workspace,
    models,
    timeline,
    shell,
    bounds,
    mode,
    permissions: wirePermissions(host, seat, workspace),
    hooks: wireHooks(host, seat, workspace, () => agent),
    checkpoints: wireCheckpoints(host, seat, workspace),
    budget: wireBudget(host, seat),
    afterClose: [],
    optionalTools: canBeAnswered ? [askUserTool(options.ask, mode)] : [],
    tools() {
      const all = [...ownTools, ...host.extensions.flatMap((extension) => extension.tools?.(agent) ?? [])];
      return all.filter((tool) => offers(bounds, ruledName(tool)));
    },
    hasOutsideText: () => holdsOutsideText(timeline.entries) || (under?.parent.hasOutsideText() ?? false),
    emit(event) {
      (under?.emit ?? host.emit)(event);
      if (event.type !== "tool_end") return;
      for (const extension of host.extensions) extension.callEnded?.(event.call, event.result, agent);
    },
  };
  const { instructions, ...context } = wireContext(host, seat, base, () => agent);
  const approve = wireApprover(host, seat, context.lifecycle);
  const agent: Agent = {
    ...base,
    ...context,
    gate: wireGate(host, { ...base, approve }, instructions, () => agent),
    approve,
    afterTurn: [],
    async close() {
      await Promise.all([shell.close(), base.hooks.close(), ...base.afterClose.splice(0).map((end) => end())]);
      await base.checkpoints.close();
      base.budget.close();
      stored.close();
    },
  };
  return agent;
}
