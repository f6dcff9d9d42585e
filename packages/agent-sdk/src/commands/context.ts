import { estimateTokens } from "@haru/agent-core";
import {
  type Compactor,
  type ContextBreakdown,
  createInstructionLoader,
  formatInstructions,
  formatTokens,
} from "@haru/agent-sessions";
import { SYSTEM_DIR } from "../configure.ts";
import { describeTurnEnd } from "../describe.ts";
import type { CommandContext, CommandResult } from "./command.ts";
import { outputOf } from "./output.ts";

export function compact(args: string, context: CommandContext): Promise<CommandResult> {
  return summarize({ focus: args.trim() || undefined }, context);
}

export async function summarize(
  span: Parameters<Compactor["compact"]>[0],
  { agent, signal }: CommandContext,
): Promise<CommandResult> {
  if (agent.budget.check() === "max_budget") throw new Error(describeTurnEnd({ reason: "max_budget" }));
  return { text: await agent.compactor.compact(span, signal) };
}

export async function context(_args: string, commandContext: CommandContext): Promise<CommandResult> {
  const { window, system, tools, reserve, tokens, budget, limit, parts, isReported } = await upcoming(commandContext);
  const sizes: [string, number][] = [
    ["System prompt", system],
    ["Tool schemas", tools],
    ["Messages", tokens],
    ...parts.map((part): [string, number] => [`└ ${part.name}`, part.tokens]),
    ["Kept for the reply", reserve],
    ["Free", Math.max(0, budget - tokens)],
  ];
  const width = formatTokens(Math.max(...sizes.map(([, count]) => count))).length;
  const share = (count: number): string => `${((100 * count) / window).toFixed(1)}%`.padStart(5);
  const rows = sizes.map(([name, count]) => [formatTokens(count).padStart(width), share(count), name]);
  const notes = [
    `Messages take ${Math.round((100 * tokens) / Math.max(1, budget))}% of their budget of ${formatTokens(budget)}.`,
    `haru compacts at ${formatTokens(limit)}.`,
    isReported ? "The total rests on the provider's last count; its parts are estimates." : "These are estimates.",
  ];
  return outputOf([
    { type: "heading", text: `Window: ${formatTokens(window)} tokens` },
    { type: "table", rows },
    { type: "text", text: notes.join("\n") },
  ]);
}

/** What the next request would hold, which before the first prompt is more than the timeline does. */
async function upcoming({ agent, host }: CommandContext): Promise<ContextBreakdown> {
  const stored = agent.compactor.breakdown();
  const prefix = agent.conversation.upcomingPrefix();
  if ("id" in prefix) return stored;
  const system = estimateTokens(prefix.system);
  const tools = prefix.tools.length > 0 ? estimateTokens(JSON.stringify(prefix.tools)) : 0;
  const budget = Math.max(0, stored.window - system - tools - stored.reserve);
  const limit = Math.floor((budget * stored.limit) / Math.max(1, stored.budget));
  const sized = { ...stored, system, tools, budget, limit };
  if (host.options.bare || agent.timeline.entries.some(({ type }) => type === "prompt")) return sized;

  const { cwd, homes, configuration } = host.setup;
  const excludes = configuration.settings.claudeMdExcludes;
  const { isWithheld } = agent.permissions;
  const { files } = await createInstructionLoader({
    cwd,
    ...homes,
    systemDir: SYSTEM_DIR,
    excludes,
    isWithheld,
  }).atStart();
  if (files.length === 0) return sized;
  const tokens = estimateTokens(formatInstructions(files));
  return {
    ...sized,
    tokens: stored.tokens + tokens,
    parts: [{ name: "Project instructions", tokens }, ...stored.parts],
  };
}
