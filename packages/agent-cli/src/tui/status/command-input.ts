import { entriesOf, type InteractiveSession, promptTokens } from "@haru/agent-sdk";
import manifest from "../../../../../package.json" with { type: "json" };
import { diffCounts } from "../transcript/diff-view.ts";
import type { GitHead } from "./git-head.ts";

/** What a status command reads on stdin, in the form that Claude Code gives it. */
export async function statusInput(session: InteractiveSession, head: GitHead, elapsedMs: number): Promise<string> {
  const { model, effort, cwd, entries, host } = session;
  const { workspace, timeline } = host.agent;
  const edits = entriesOf(timeline.all, "result").flatMap(({ details }) =>
    details?.type === "diff" ? details.hunks : [],
  );
  const { added, removed } = diffCounts(edits);
  // After a compaction, the last reply no longer says what the context holds.
  const last = entries.findLast(({ type }) => type === "reply" || type === "compaction");
  const usage = last?.type === "reply" ? last.message.usage : undefined;
  const { usage: spent, context } = session.totals();
  const input = usage ? promptTokens(usage) : last ? context.tokens : 0;
  const used = Math.min(100, Math.round((100 * input) / model.contextWindow));
  const directory = workspace.shellDirectory?.() ?? cwd;
  const agent = host.options.agent ?? session.settings.agent;
  return JSON.stringify({
    session_id: session.id,
    session_name: session.name,
    transcript_path: await host.agent.hooks.transcript(),
    cwd: directory,
    version: manifest.version,
    model: { id: model.id, display_name: model.id },
    workspace: {
      current_dir: directory,
      project_dir: cwd,
      added_dirs: host.setup.configuration.directories,
      git_worktree: head.worktree,
    },
    output_style: { name: "default" },
    cost: {
      total_cost_usd: spent.costUsd ?? 0,
      total_duration_ms: Math.round(elapsedMs),
      total_api_duration_ms: entriesOf(timeline.all, "reply").reduce((sum, { durationMs }) => sum + durationMs, 0),
      total_lines_added: added,
      total_lines_removed: removed,
    },
    context_window: {
      total_input_tokens: input,
      total_output_tokens: usage?.output ?? 0,
      context_window_size: model.contextWindow,
      used_percentage: used,
      remaining_percentage: 100 - used,
      current_usage: usage
        ? {
            input_tokens: usage.input,
            output_tokens: usage.output,
            cache_creation_input_tokens: usage.cacheWrite,
            cache_read_input_tokens: usage.cacheRead,
          }
        : null,
    },
    exceeds_200k_tokens: input + (usage?.output ?? 0) > 200_000,
    fast_mode: false,
    thinking: { enabled: effort !== undefined },
    effort: effort && { level: effort },
    agent: agent && { name: agent },
  });
}
