import { join } from "node:path";
import { printable } from "@haru/agent-sdk";
import stringWidth from "string-width";
import manifest from "../../../../../package.json" with { type: "json" };
import { clip, fold, trimTo } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import type { Item } from "./items.ts";

/** 하루 is "a day", so the mark is a sunrise. */
const SUN = ["  ▂▄▅▄▂  ", " ▆█████▆ "];
const HORIZON = "▔".repeat(9);
const GAP = "  ";
const HINTS = ["/ commands", "@ files", "! shell", "? keys"];

export function welcomeView({ cwd, name, home }: Item & { type: "welcome" }, canvas: Canvas): string[] {
  const { width, theme, say } = canvas;
  const margin = " ".repeat(HORIZON.length);
  const room = width - margin.length - GAP.length;
  const folder = home && join(cwd, "/").startsWith(join(home, "/")) ? join("~", cwd.slice(home.length)) : cwd;
  const hints = HINTS.map((hint) => say(hint));
  while (hints.length > 1 && stringWidth(hints.join(" · ")) > room) hints.splice(-2, 1);
  const lines = [
    trimTo(`${theme.strong(theme.accent("haru"))} ${theme.muted(`하루 ${manifest.version}`)}`, room),
    ...fold(printable(name ? `${folder} · ${name}` : folder), room),
    theme.muted(clip(hints.join(" · "), room)),
  ];
  const mark = [...SUN.map((row) => theme.accent(row)), theme.faint(HORIZON)];
  return lines.map((line, row) => (mark[row] ?? margin) + GAP + line);
}
