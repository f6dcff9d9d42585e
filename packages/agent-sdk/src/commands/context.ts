import { type Compactor, type ContextBreakdown, formatTokens } from "@haru/agent-sessions";
import { describeTurnEnd } from "../describe.ts";
import type { ActionCommand, CommandContext, CommandResult } from "./command.ts";

export const compactCommand: ActionCommand = {
  name: "compact",
  description: "Summarise the earlier conversation to free context",
  argumentHint: "[focus]",
  run: (args, context) => summarize({ focus: args.trim() || undefined }, context),
};

export async function summarize(
  span: Parameters<Compactor["compact"]>[0],
  { agent, signal }: CommandContext,
): Promise<CommandResult> {
  if (agent.budget.check() === "max_budget") throw new Error(describeTurnEnd({ reason: "max_budget" }));
  return { text: await agent.compactor.compact(span, signal) };
}

export const contextCommand: ActionCommand = {
  name: "context",
  description: "Show where the tokens are",
  async run(_args, { agent }) {
    return { text: describeContext(agent.compactor.breakdown()) };
  },
};

function describeContext(context: ContextBreakdown): string {
  const { window, system, tools, reserve, tokens, budget, limit, share, parts, isReported } = context;
  const rows: [string, number][] = [
    ["System prompt", system],
    ["Tool schemas", tools],
    ["Messages", tokens],
    ...parts.map((part): [string, number] => [`  ${part.name}`, part.tokens]),
    ["Kept for the reply", reserve],
    ["Free", Math.max(0, budget - tokens)],
  ];
  const nameWidth = Math.max(...rows.map(([name]) => name.length));
  const table = rows.map(([name, count]) => {
    const percent = `${((100 * count) / window).toFixed(1)}%`;
    return `${name.padEnd(nameWidth)} ${formatTokens(count).padStart(10)} ${percent.padStart(7)}`;
  });
  return [
    `Window: ${formatTokens(window)} tokens`,
    ...table,
    "",
    `Messages take ${Math.round(share * 100)}% of their budget of ${formatTokens(budget)}. ` +
      `haru compacts at ${formatTokens(limit)}.`,
    isReported ? "The total rests on the provider's last count; its parts are estimates." : "These are estimates.",
    ...(system + tools === 0 ? ["The system prompt and tools are counted from the first prompt on."] : []),
  ].join("\n");
}
