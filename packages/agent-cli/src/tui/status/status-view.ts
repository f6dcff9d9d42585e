import {
  type Effort,
  formatCost,
  type ModelInfo,
  modelName,
  type PermissionMode,
  printable,
  type SessionTotals,
} from "@haru/agent-sdk";
import stringWidth from "string-width";
import { clip, trimTo } from "../lines.ts";
import { type Canvas, hasStyles, type Theme } from "../theme.ts";
import type { StatusState } from "./status-line.ts";

export interface Status {
  model: ModelInfo;
  effort?: Effort;
  mode: PermissionMode;
  totals: SessionTotals;
  status: StatusState;
  /** Shown for a moment in place of everything but the mode. */
  hint?: string;
}

const MODES: Record<PermissionMode, { label: string; tone: keyof Theme }> = {
  default: { label: "default mode", tone: "muted" },
  acceptEdits: { label: "accept edits", tone: "good" },
  plan: { label: "plan mode", tone: "code" },
  dontAsk: { label: "don't ask", tone: "warning" },
  bypassPermissions: { label: "bypass permissions", tone: "bad" },
};
const MARGIN = "  ";
const METER_CELLS = 6;
const BRANCH_CELLS = 28;

/** One line, or two when the window is narrow. The permission mode is shown whatever else is. */
export function statusView(status: Status, canvas: Canvas): string[] {
  const { theme, say } = canvas;
  const { hint, model, effort } = status;
  const { branch, custom, problem } = status.status;
  const width = canvas.width - MARGIN.length;
  const join = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(theme.faint(" · "));
  const fits = (line: string): boolean => stringWidth(line) <= width;
  const { label, tone } = MODES[status.mode];
  const mode = theme[tone](say(label));
  const warning = hint && theme.warning(clip(say(printable(hint)), width));
  const withMode = (text: string | undefined): string[] =>
    fits(join(mode, text)) ? [join(mode, text)] : [mode, text ?? ""];
  const finish = (lines: string[]): string[] => lines.map((line) => MARGIN + trimTo(line, width));

  if (custom) return finish([...custom, ...withMode(warning)]);

  const names = [modelName(model), model.id].map((name) => theme.muted(clip(printable(name), width)));
  const level = effort && theme.muted(say(`${effort} effort`));
  const place = branch && theme.muted(clip(printable(branch), BRANCH_CELLS));
  const cost = theme.muted(say(formatCost(status.totals.usage.costUsd)));
  const [meter, context] = contextView(status.totals, canvas);
  const single = [
    join(names[0], level, mode, meter + context, cost, place),
    join(names[1], level, mode, meter + context, cost, place),
    join(names[1], level, mode, context, cost, place),
  ].find(fits);
  const shortName = theme.muted(clip(printable(model.id), width - stringWidth(mode) - 3));
  const shortLevel = effort && theme.muted(say(effort));
  const choices = [join(names[0], level, mode), join(names[1], level, mode), join(names[1], shortLevel, mode)];
  const settings = choices.find(fits) ?? join(shortName, mode);
  const usage = [join(meter + context, cost, place)].find(fits) ?? join(context, cost, place);
  const lines = single ? [single] : [settings, usage];
  const failure = problem ? [theme.warning(clip(say(printable(problem)), width))] : [];
  // A hint keeps the height as it was, so that the input does not jump.
  const hinted = single ? withMode(warning) : [settings, warning ?? ""];
  return finish([...(warning ? hinted : lines), ...failure]);
}

function contextView({ context }: SessionTotals, { theme, say }: Canvas): [meter: string, text: string] {
  const percent = Math.round(100 * context.share);
  const filled = Math.max(0, Math.min(METER_CELLS, Math.ceil((percent * METER_CELLS) / 100)));
  const rest = theme.faint((hasStyles(theme) ? "━" : "─").repeat(METER_CELLS - filled));
  const meter = `${(context.isNearLimit ? theme.warning : theme.accent)("━".repeat(filled))}${rest} `;
  if (context.isNearLimit) return [meter, theme.warning(say(`${percent}% context, nearly full`))];
  return [meter, theme.muted(say(`${percent}% context`))];
}
