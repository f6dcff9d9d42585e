import { type Receipt, withoutImitations } from "@haru/agent-sdk";
import { printable } from "../../terminal-text.ts";
import { fold, hang, wrap } from "../lines.ts";
import { plain } from "../screen/cells.ts";
import type { Canvas } from "../theme.ts";

const TONES = { done: "good", failed: "bad", denied: "warning", unknown: "warning", none: "warning" } as const;

/** The badge is in reverse video, which holds under NO_COLOR, and which no Markdown can ask for. */
export function receiptView({ status, title, text }: Receipt, { width, theme, say }: Canvas): string[] {
  const tone = theme[TONES[status] ?? "warning"];
  const badge = tone(theme.inverse(`⟦${say(`receipt: ${printable(status)}`)}⟧`));
  const name = withoutImitations(printable(status === "none" ? say(title) : title)).replace(/\s+/g, " ");
  const lines = withoutImitations(printable(text)).trim().split("\n").filter(Boolean);
  // What a skill said of its own success is never haru's phrase.
  const body = lines.flatMap((line) => wrap(status === "done" ? line : say(line), width - 2));
  return [
    ...fold(`${badge} ${theme.strong(name)}`.trimEnd(), width),
    ...body.flatMap((line) => hang(`${tone("┃")} `, [line])),
  ];
}

/** Takes lines as they are drawn, since Markdown can spell one thing in many ways. */
export function withoutImitatedReceipts(lines: string[]): string[] {
  return lines.map((line) => {
    const seen = plain(line);
    const honest = withoutImitations(seen);
    return honest === seen ? line : honest;
  });
}
