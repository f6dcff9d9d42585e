import { printable, type Receipt, withoutImitations } from "@haru/agent-sdk";
import { fold, hang, wrap } from "../lines.ts";
import { unstyled } from "../screen/cells.ts";
import type { Canvas } from "../theme.ts";

const BADGES = {
  done: { label: "receipt: done", ink: "good" },
  failed: { label: "receipt: failed", ink: "bad" },
  denied: { label: "receipt: denied", ink: "warning" },
  unknown: { label: "receipt: unknown", ink: "warning" },
  none: { label: "receipt: none", ink: "warning" },
} as const;

/** The badge is in reverse video, which holds under NO_COLOR, and which no Markdown can ask for. */
export function receiptView({ status, title, text }: Receipt, { width, theme, say }: Canvas): string[] {
  // A later haru may know more statuses.
  const { label, ink } = BADGES[status] ?? BADGES.unknown;
  const tone = theme[ink];
  const badge = tone(theme.inverse(`⟦${say(label)}⟧`));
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
    const seen = unstyled(line);
    const honest = withoutImitations(seen);
    return honest === seen ? line : honest;
  });
}
