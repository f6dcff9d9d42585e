import { formatCost, modelName, type PermissionMode } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { printable } from "../../terminal-text.ts";
import type { ScreenState } from "../controller.ts";
import { clip } from "../lines.ts";
import type { Canvas, Theme } from "../theme.ts";

const MODES: Record<PermissionMode, { label: string; tone: keyof Theme }> = {
  default: { label: "default mode", tone: "muted" },
  acceptEdits: { label: "accept edits", tone: "good" },
  plan: { label: "plan mode", tone: "accent" },
  dontAsk: { label: "don't ask", tone: "warning" },
  bypassPermissions: { label: "bypass permissions", tone: "bad" },
};

/** One line, or two when the window is narrow. */
export function statusView({ model, mode, totals, isExitArmed }: ScreenState, { width, theme }: Canvas): string[] {
  const percent = Math.round(100 * totals.context.share);
  const { label, tone } = MODES[mode];
  const dot = theme.muted(" · ");
  const room = width - label.length - 5;
  const name = printable(stringWidth(modelName(model)) <= room ? modelName(model) : model.id);
  const settings = isExitArmed
    ? theme.warning("Press Ctrl+C again to exit")
    : theme.muted(clip(name, room)) + dot + theme[tone](label);
  const context = totals.context.isNearLimit
    ? theme.warning(`${percent}% context, nearly full`)
    : theme.muted(`${percent}% context`);
  const usage = context + dot + theme.muted(formatCost(totals.usage.costUsd));
  const line = `  ${settings}${dot}${usage}`;
  return stringWidth(line) <= width ? [line] : [`  ${settings}`, `  ${usage}`];
}
