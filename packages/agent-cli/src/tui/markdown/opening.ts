import type { MarkedToken, Token } from "marked";

const FENCE = /```|~~~/;
const ITEM = /^\s*([-*+]|\d+[.)])\s/;

/**
 * The few lines that leave a parser where all of `source` does: the items that are still open, the fence or header
 * of the innermost block, and the last line. `last` is the last block of `source`, which ends on a line with text.
 */
export function openingOf(source: string, last: Token): string | undefined {
  const lines = source.trimEnd().split("\n");
  const end = lines.length - 1;
  if (FENCE.test(lines[end] ?? "")) return undefined;
  const leaf = innermost(last as MarkedToken);
  const start = Math.max(0, lines.length - leaf.raw.trimEnd().split("\n").length);
  const kept = new Set([start, ...(leaf.type === "table" ? [start + 1] : []), end]);
  let indent = indentOf(lines[start]);
  for (let row = start - 1; row >= 0; row--) {
    if (!ITEM.test(lines[row] ?? "") || indentOf(lines[row]) >= indent) continue;
    indent = indentOf(lines[row]);
    kept.add(row);
  }
  return `${lines.filter((_, row) => kept.has(row)).join("\n")}\n`;
}

function innermost(token: MarkedToken): MarkedToken {
  const children = token.type === "list" ? token.items.at(-1)?.tokens : token.type === "blockquote" ? token.tokens : [];
  const child = children?.findLast(({ type }) => type !== "space");
  return child ? innermost(child as MarkedToken) : token;
}

function indentOf(line = ""): number {
  return line.length - line.trimStart().length;
}
