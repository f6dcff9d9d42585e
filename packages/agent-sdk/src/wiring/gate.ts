import { messageOf, type Tool } from "@haru/agent-core";
import { type Checkpoints, Gate } from "@haru/agent-sessions";
import type { Base } from "./base.ts";
import type { ContextParts } from "./context.ts";

/** Wires what a call passes through. */
export function wireGate(base: Base, tools: Tool[], checkpoints: Checkpoints, context: ContextParts): Gate {
  const { timeline, permissions, hooks, workspace } = base;
  return new Gate({
    tools,
    timeline,
    permissions,
    hooks,
    checkpoints,
    outputDir: workspace.outputDir,
    canAsk: base.options.approve !== undefined,
    circumstances: () => ({
      mode: base.mode(),
      shellDirectory: workspace.shellDirectory(),
      hasOutsideText: timeline.entries.some((entry) => entry.type === "result" && entry.outsideText),
    }),
    remember: (texts) => remember(texts, base),
    admit: (result) => context.compactor.admit(result),
    touched: (paths) => context.instructions.touched(paths),
  });
}

async function remember(texts: string[], { setup, permissions, warn }: Base): Promise<void> {
  try {
    const saved = await setup.configuration.saveAllowRules(texts);
    permissions.add(saved);
    // The session that follows a /clear starts from these.
    setup.configuration = { ...setup.configuration, rules: [...setup.configuration.rules, ...saved] };
  } catch (error) {
    warn(`Allowed this once, but the rule was not saved: ${messageOf(error)}`);
  }
}
