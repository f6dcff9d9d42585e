import { modelName, type Tool } from "@haru/agent-core";
import {
  Compactor,
  type ContextSource,
  Conversation,
  DEFAULT_CONTEXT,
  dateSource,
  folderSource,
  InstructionSource,
  interruptionSource,
  languageSource,
  nudgeSource,
  planModeSource,
  type ReplyFilter,
  systemPrompt,
} from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import { SYSTEM_DIR } from "../configure.ts";
import { firstOfEach } from "../first-of-each.ts";
import type { Host } from "../host.ts";
import { Lifecycle } from "../lifecycle.ts";
import { CALL, SEARCH } from "../mcp/search.ts";
import type { Base } from "./base.ts";
import type { Seat } from "./seat.ts";

export interface ContextParts {
  lifecycle: Lifecycle;
  compactor: Compactor;
  instructions: InstructionSource;
  conversation: Conversation;
}

/** Wires what decides the next request. */
export function wireContext(host: Host, seat: Seat, base: Base, agent: () => Agent): ContextParts {
  const { timeline, hooks, permissions, models, mode, identity } = base;
  const { options, extensions, warn } = host;
  const { cwd, homes, configuration } = host.setup;
  const { context, claudeMdExcludes } = configuration.settings;

  const lifecycle = new Lifecycle(hooks);
  const compactor = new Compactor({
    timeline,
    get effort() {
      return models.effort;
    },
    notify: warn,
    model: () => models.current,
    settings: { ...DEFAULT_CONTEXT, ...context },
    async mayCompact(trigger, focus, signal) {
      const { halt, block } = await hooks.run({ name: "PreCompact", trigger, focus }, signal);
      return halt ?? block;
    },
    async compacted(signal) {
      if (identity) return;
      await lifecycle.started("compact", signal);
      // Sources were polled before the compaction, and after /compact this process may send nothing more.
      const text = lifecycle.poll();
      if (text !== undefined) conversation.tell(lifecycle.topic, { text });
    },
  });
  const instructions = new InstructionSource(
    {
      cwd,
      ...homes,
      systemDir: SYSTEM_DIR,
      levels: options.settingSources,
      excludes: claudeMdExcludes,
      isWithheld: permissions.isWithheld,
    },
    warn,
  );
  const states = [
    dateSource(host.options.env.TZ),
    folderSource(cwd),
    planModeSource(mode, identity !== undefined),
    languageSource(() => host.setup.configuration.settings.language),
  ];
  const shown = (tools: Tool[]): Tool[] => tools.filter((tool) => !permissions.hides(ruledName(tool)));
  let sources: ContextSource[] | undefined;
  let filters: ReplyFilter[] | undefined;
  const conversation: Conversation = new Conversation({
    timeline,
    compactor,
    hooks,
    agent: identity,
    channel: identity ? undefined : options.channel,
    warn,
    effort: () => models.effort,
    model: () => modelName(models.current.info),
    system() {
      const own = seat.system ?? systemPrompt(cwd);
      return identity ? own : [options.systemPrompt ?? own, options.appendSystemPrompt].filter(Boolean).join("\n\n");
    },
    outdates: ({ system, tools }) =>
      !identity && (!isPromptKept(system, options) || extensions.some((extension) => extension.outdates?.(tools))),
    tools: () => shown(base.tools()),
    optionalTools: () => {
      const all = [
        ...base.optionalTools,
        ...extensions.flatMap((extension) => extension.optionalTools?.(agent()) ?? []),
      ];
      // An agent's own server may have the name of one of the session's.
      return shown(firstOfEach(all, ({ name }) => name));
    },
    sources() {
      sources ??= [
        ...(options.bare || seat.omitsInstructions ? [] : [instructions]),
        lifecycle,
        ...states,
        ...extensions.flatMap((extension) => extension.sources?.(agent()) ?? []),
        interruptionSource,
        nudgeSource,
      ];
      return sources;
    },
    filters() {
      filters ??= extensions.flatMap((extension) => extension.replyFilter?.(agent()) ?? []);
      return filters;
    },
    delivered: ({ content }) => base.emit({ type: "delivered", content }),
  });
  return { lifecycle, compactor, instructions, conversation };
}

/** Whether a frozen system prompt says what the user now asks for. */
function isPromptKept(frozen: string, { systemPrompt, appendSystemPrompt }: Host["options"]): boolean {
  if (systemPrompt === undefined) return !appendSystemPrompt || frozen.endsWith(`\n\n${appendSystemPrompt}`);
  return frozen === [systemPrompt, appendSystemPrompt].filter(Boolean).join("\n\n");
}

/** The tool that calls what ToolSearch found comes and goes with it. */
export function ruledName({ name }: Tool): string {
  return name === CALL ? SEARCH : name;
}
