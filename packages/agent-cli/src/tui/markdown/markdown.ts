import { spaced, wrap } from "../lines.ts";

export interface Markdown {
  /** Lines of code are left unwrapped, so that they can be copied. */
  render(source: string, width: number): string[];
  /** The coloured lines of the code, or undefined if the language is unknown. */
  highlight(code: string, language: string): string[] | undefined;
  /** The length of the leading blocks that further text cannot change. */
  finishedLength(source: string): number;
  /** A few lines that can stand in for the beginning of a block, so that the rest renders without it. */
  opening(source: string): string | undefined;
}

/** Stands in until the parser has loaded. */
export const PLAIN_TEXT: Markdown = {
  render: wrap,
  highlight: () => undefined,
  finishedLength: () => 0,
  opening: () => undefined,
};

export interface StreamedMarkdown {
  lines: string[];
  /** The source of the blocks that are complete. */
  finished: string;
}

/** The beginning of a long open block, which is not rendered again until the block ends. */
interface Head {
  source: string;
  lines: string[];
  opening: string;
  openingRows: number;
}

const LONG_BLOCK = 1_000;
const NO_HEAD: Head = { source: "", lines: [], opening: "", openingRows: 0 };

/** Renders a growing text at one width. Each call parses only the last lines, however long their block is. */
export function streamRenderer(markdown: Markdown, width: number): (source: string) => StreamedMarkdown {
  let finished = "";
  let finishedLines: string[] = [];
  let head = NO_HEAD;
  const linesWith = (rest: string): string[] => {
    const source = head.opening + rest;
    return head.lines.concat(source.trim() ? markdown.render(source, width).slice(head.openingRows) : []);
  };

  return (source) => {
    if (!source.startsWith(finished) || !source.startsWith(head.source, finished.length)) {
      [finished, finishedLines, head] = ["", [], NO_HEAD];
    }
    const rest = (): string => source.slice(finished.length + head.source.length);

    const ended = markdown.finishedLength(head.opening + rest());
    const length = ended > 0 && head.source ? markdown.finishedLength(head.source + rest()) : ended;
    if (length > 0) {
      const blocks = source.slice(finished.length, finished.length + length);
      finishedLines = spaced([finishedLines, markdown.render(blocks, width)]);
      [finished, head] = [finished + blocks, NO_HEAD];
    }

    const piece = rest().length > LONG_BLOCK ? completeLines(rest()) : "";
    const opening = piece && markdown.opening(head.opening + piece);
    if (opening) {
      const openingRows = markdown.render(opening, width).length;
      head = { source: head.source + piece, lines: linesWith(piece), opening, openingRows };
    }

    const open = linesWith(rest());
    return { finished, lines: finishedLines.concat(finishedLines.length > 0 && open.length > 0 ? [""] : [], open) };
  };
}

/** Up to the end of the last complete line that has text. */
function completeLines(text: string): string {
  const { length } = text.slice(0, text.lastIndexOf("\n") + 1).trimEnd();
  return length > 0 ? text.slice(0, text.indexOf("\n", length) + 1) : "";
}
