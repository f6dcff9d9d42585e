import { modelName, type Tool } from "@haru/agent-core";
import {
  Compactor,
  Conversation,
  DEFAULT_CONTEXT,
  dateSource,
  folderSource,
  InstructionSource,
  interruptionSource,
  nudgeSource,
  planModeSource,
  systemPrompt,
} from "@haru/agent-sessions";
import { SYSTEM_DIR } from "../configure.ts";
import { Lifecycle } from "../lifecycle.ts";
import type { Base } from "./base.ts";

export interface ContextParts {
  lifecycle: Lifecycle;
  compactor: Compactor;
  instructions: InstructionSource;
  conversation: Conversation;
}

/** Wires what decides the next request. */
export function wireContext(base: Base, tools: Tool[]): ContextParts {
  const { timeline, hooks, permissions, models, effort, mode, warn } = base;
  const { cwd, homes, configuration } = base.setup;
  const { context, claudeMdExcludes } = configuration.settings;

  const lifecycle = new Lifecycle(hooks);
  const compactor = new Compactor({
    timeline,
    effort,
    notify: warn,
    model: () => models.current,
    settings: { ...DEFAULT_CONTEXT, ...context },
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
    { cwd, ...homes, systemDir: SYSTEM_DIR, excludes: claudeMdExcludes, isWithheld: permissions.isWithheld },
    warn,
  );
  const states = [dateSource(), folderSource(cwd), planModeSource(mode)];
  const conversation: Conversation = new Conversation({
    timeline,
    compactor,
    hooks,
    effort,
    warn,
    model: () => modelName(models.current.info),
    system: () => systemPrompt(cwd),
    tools: tools.filter((tool) => !permissions.hides(tool.name)),
    sources: [instructions, lifecycle, ...states, interruptionSource, nudgeSource],
  });
  return { lifecycle, compactor, instructions, conversation };
}
