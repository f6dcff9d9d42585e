import { spaced, wrap } from "../lines.ts";

export interface Markdown {
  /** Lines of code are left unwrapped, so that they can be copied. */
  render(source: string, width: number): string[];
  /** The length of the leading blocks that further text cannot change. */
  finishedLength(source: string): number;
}

/** Stands in until the parser has loaded. */
export const PLAIN_TEXT: Markdown = { render: wrap, finishedLength: () => 0 };

export interface StreamedMarkdown {
  lines: string[];
  /** The source of the blocks that are complete. */
  finished: string;
}

/** Renders a growing text at one width, parsing each finished block only once. */
export function streamRenderer(markdown: Markdown, width: number): (source: string) => StreamedMarkdown {
  let finished = "";
  let finishedLines: string[] = [];
  return (source) => {
    if (!source.startsWith(finished)) [finished, finishedLines] = ["", []];
    const tail = source.slice(finished.length);
    const length = markdown.finishedLength(tail);
    if (length > 0) {
      finished += tail.slice(0, length);
      finishedLines = spaced([finishedLines, markdown.render(tail.slice(0, length), width)]);
    }
    const open = tail.slice(length);
    return { finished, lines: spaced([finishedLines, open.trim() ? markdown.render(open, width) : []]) };
  };
}
