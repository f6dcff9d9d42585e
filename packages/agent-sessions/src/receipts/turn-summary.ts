import { counted, promptTokens, type Usage } from "@haru/agent-core";
import type { Entry } from "../timeline/entries.ts";
import { outcomesOf, usageOf } from "../timeline/views.ts";
import { type FileSummary, filesOf } from "./files.ts";
import { formatCost } from "./format.ts";

export interface CommandSummary {
  command: string;
  /** Null if it was killed, or went on in the background. */
  exitCode: number | null;
  background?: true;
}

/** What a turn did, according to its records and never to the model. */
export interface TurnSummary {
  files: FileSummary[];
  commands: CommandSummary[];
  usage: Usage;
}

const MAX_FILES_NAMED = 2;

/** Takes the entries of one turn. Paths inside `root` are given relative to it. */
export function summarizeTurn(entries: readonly Entry[], root?: string): TurnSummary {
  const commands = outcomesOf(entries).flatMap(({ details }): CommandSummary[] => {
    if (details?.type === "agent") return details.commands;
    if (details?.type !== "command") return [];
    return [{ command: details.command, exitCode: details.exitCode, ...(details.jobId && { background: true }) }];
  });
  return { files: filesOf(entries, root), commands, usage: usageOf(entries) };
}

/** Such as `a.ts +3 −1 · 2 commands, 1 failed (last: exit 1) · 12k in, 340 out · $0.031`. */
export function describeSummary({ files, commands, usage }: TurnSummary): string {
  const tokens =
    promptTokens(usage) + usage.output > 0 && `${short(promptTokens(usage))} in, ${short(usage.output)} out`;
  const cost = usage.costUsd ? formatCost(usage.costUsd) : undefined;
  return [describeFiles(files), describeCommands(commands), tokens, cost].filter(Boolean).join(" · ");
}

function describeFiles(files: FileSummary[]): string {
  const names =
    files.length > MAX_FILES_NAMED
      ? `${files.length} files changed`
      : files
          .map(({ path, change }) => path.replace(/\s+/g, " ") + (change === "deleted" ? " (deleted)" : ""))
          .join(", ");
  // A count that leaves out what commands changed would mislead.
  if (files.length === 0 || files.some(({ added }) => added === undefined)) return names;
  const total = (field: "added" | "removed"): number => files.reduce((sum, file) => sum + (file[field] ?? 0), 0);
  return `${names} +${total("added")} −${total("removed")}`;
}

function describeCommands(commands: CommandSummary[]): string | undefined {
  const last = commands.at(-1);
  if (!last) return undefined;
  const end = last.background ? "in the background" : last.exitCode === null ? "killed" : `exit ${last.exitCode}`;
  if (commands.length === 1) return `1 command (${end})`;
  const failed = commands.filter(({ exitCode, background }) => exitCode !== 0 && !background).length;
  return counted(commands.length, "command") + (failed > 0 ? `, ${failed} failed (last: ${end})` : "");
}

function short(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  return tokens < 999_500 ? `${Math.round(tokens / 1000)}k` : `${(tokens / 1e6).toFixed(1)}M`;
}
