import { spaced, wrap } from "../lines.ts";

/** A place inside one long block from which the rest can be rendered alone. */
export interface Cut {
  at: number;
  /** What the rest needs in front of it, such as the fence that opened it. */
  opening: string;
  /** Whether a blank line parts the two. */
  hasGap: boolean;
}

export interface Markdown {
  /** Lines of code are left unwrapped, so that they can be copied. */
  render(source: string, width: number): string[];
  /** The coloured lines of the code, or undefined if the language is unknown. */
  highlight(code: string, language: string): string[] | undefined;
  /** The length of the leading blocks that further text cannot change. */
  finishedLength(source: string): number;
  /** Takes the source of one unfinished block. */
  cut(source: string): Cut | undefined;
}

/** Stands in until the parser has loaded. */
export const PLAIN_TEXT: Markdown = {
  render: wrap,
  highlight: () => undefined,
  finishedLength: () => 0,
  cut: () => undefined,
};

export interface StreamedMarkdown {
  lines: string[];
  /** The source of the blocks that are complete. */
  finished: string;
}

/** An open block longer than this is rendered in pieces until it ends, and then once as a whole. */
const PIECE_LENGTH = 1_500;
const NO_PIECES = { source: "", opening: "", lines: [] as string[] };

/** Renders a growing text at one width. The work for each call depends on the new text, and not on all of it. */
export function streamRenderer(markdown: Markdown, width: number): (source: string) => StreamedMarkdown {
  let finished = "";
  let finishedLines: string[] = [];
  let pieces = NO_PIECES;
  return (source) => {
    if (!source.startsWith(finished) || !source.startsWith(pieces.source, finished.length)) {
      [finished, finishedLines, pieces] = ["", [], NO_PIECES];
    }
    const open = (): string => pieces.opening + source.slice(finished.length + pieces.source.length);

    const ended = markdown.finishedLength(open());
    if (ended > pieces.opening.length) {
      const blocks = pieces.source + open().slice(pieces.opening.length, ended);
      finishedLines = spaced([finishedLines, markdown.render(blocks, width)]);
      [finished, pieces] = [finished + blocks, NO_PIECES];
    }
    const cut = open().length > PIECE_LENGTH ? markdown.cut(open()) : undefined;
    if (cut && cut.at > pieces.opening.length) {
      const piece = open().slice(0, cut.at);
      const lines = pieces.lines.concat(markdown.render(piece, width), cut.hasGap ? [""] : []);
      pieces = { source: pieces.source + piece.slice(pieces.opening.length), opening: cut.opening, lines };
    }
    const openLines = pieces.lines.concat(open().trim() ? markdown.render(open(), width) : []);
    const gap = finishedLines.length > 0 && openLines.length > 0 ? [""] : [];
    return { finished, lines: finishedLines.concat(gap, openLines) };
  };
}
