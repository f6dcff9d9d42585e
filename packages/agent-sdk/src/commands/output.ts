import type { CommandResult, OutputBlock } from "./command.ts";

/** A result that is given both as blocks and as plain text. */
export function outputOf(blocks: OutputBlock[]): CommandResult {
  const parts = blocks.map(
    (block, index) => (index > 0 && blocks[index - 1]?.type !== "heading" ? "\n" : "") + plain(block),
  );
  return { text: parts.join("\n"), blocks };
}

function plain(block: OutputBlock): string {
  if (block.type === "table") return table(block.rows);
  if (block.type !== "diff") return block.text;
  const hunks = block.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  return [block.path, ...hunks].join("\n");
}

function table(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries())
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const padded = (row: string[]): string[] => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  return rows.map((row) => padded(row).join("  ").trimEnd()).join("\n");
}
