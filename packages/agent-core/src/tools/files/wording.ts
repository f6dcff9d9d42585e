import { textBlock } from "../../model/messages.ts";
import { headOf } from "../../model/text.ts";
import type { ToolOutput } from "../../model/tool-result.ts";

/** What one result may hold, leaving room for notes under the gate's cap of 30,000 characters. */
export const PAGE_CHARACTERS = 28_000;

export function megabytes(bytes: number): string {
  return `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MB`;
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${headOf(text, length)}… [cut]` : text;
}

/** A result of lines, followed by notes in brackets. */
export function listing(lines: string[], notes: string[], summary: string): ToolOutput {
  const text = [...lines, ...notes.map((note) => `[${note}]`)].join("\n");
  return { content: [textBlock(text)], details: { type: "summary", text: summary } };
}
