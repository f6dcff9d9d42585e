import { messageOf } from "@haru/agent-core";
import { Gate, type InstructionSource } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import type { Base } from "./base.ts";

/** Wires what a call passes through. */
export function wireGate(
  host: Host,
  base: Base & Pick<Agent, "approve">,
  instructions: InstructionSource,
  agent: () => Agent,
): Gate {
  const { timeline, permissions, hooks, checkpoints, tools } = base;
  return new Gate({
    tools,
    timeline,
    permissions,
    hooks,
    hooksOnlyTighten: host.options.inheritsRights === false,
    checkpoints,
    outputDir: base.workspace.outputDir,
    canAsk: base.approve !== undefined,
    unlisted: (name) =>
      base.optionalTools.find((tool) => tool.name === name) ??
      host.extensions.map((extension) => extension.findTool?.(name, agent())).find(Boolean),
    circumstances: () => ({
      mode: base.mode(),
      shellDirectory: base.shell.directory(),
      hasOutsideText: base.hasOutsideText(),
    }),
    remember: (texts) => remember(texts, host),
    admit: (result) => agent().compactor.admit(result),
    touched(paths) {
      instructions.touched(paths);
      for (const extension of host.extensions) extension.touched?.(paths);
    },
  });
}

export async function remember(texts: string[], host: Host): Promise<void> {
  try {
    await host.allowForGood(texts);
  } catch (error) {
    host.warn(`Allowed this once, but the rule was not saved: ${messageOf(error)}`);
  }
}
