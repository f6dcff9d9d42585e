import { plain, type Span, widthOf } from "./cells.ts";

/** The cells of one match. It has a piece on each line that it touches. */
export type Match = { line: number; span: Span }[];

export interface Matcher {
  /** A quick test of an item's source, which spares laying out those that cannot match. */
  mayMatch(source: unknown): boolean;
  matchesIn(lines: string[]): Match[];
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Ignores case, Unicode form, and where the lines were wrapped. */
export function matcherOf(query: string): Matcher {
  const text = query.normalize().trim();
  const pieces = (text.match(/\s+|\S/gu) ?? []).map((piece) => (piece.trim() ? literal(piece) : "\\s+"));
  const phrase = new RegExp(pieces.join("(?:\\n *)?"), "giu");
  // Markup can lie between words, so the source is searched for each by itself.
  const words = (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map(
    (word) => new RegExp([...new Set([word, word.normalize("NFD")])].join("|"), "iu"),
  );
  const found = new WeakMap<string[], Match[]>();
  return {
    mayMatch: (source) => words.every((word) => holds(source, word)),
    matchesIn(lines) {
      const matches = found.get(lines) ?? (text ? findIn(lines, phrase) : []);
      found.set(lines, matches);
      return matches;
    },
  };
}

function holds(value: unknown, word: RegExp): boolean {
  if (typeof value === "string") return word.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some((inner) => holds(inner, word));
}

function findIn(lines: string[], phrase: RegExp): Match[] {
  const text = plain(lines.join("\n")).normalize();
  // Each match is measured from the one before, so that many on one long line stay cheap.
  let [line, column, offset] = [0, 0, 0];
  return Array.from(text.matchAll(phrase), ({ 0: found, index }) => {
    const skipped = text.slice(offset, index).split("\n");
    line += skipped.length - 1;
    column = (skipped.length > 1 ? 0 : column) + widthOf(skipped.at(-1) ?? "");
    offset = index;
    return found.split("\n").map((piece, below) => {
      const from = below === 0 ? column : 0;
      const indent = below === 0 ? 0 : piece.length - piece.trimStart().length;
      return { line: line + below, span: [from + indent, from + widthOf(piece)] };
    });
  });
}
