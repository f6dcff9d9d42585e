import { escapeRegExp } from "@haru/agent-sdk";
import type { Item } from "../transcript/items.ts";
import { type Span, unstyled, widthOf } from "./cells.ts";

/** The cells of one match. It has a piece on each line that it touches. */
export type Match = { line: number; span: Span }[];

export interface Matcher {
  /** A quick test of an item's source, which spares laying out those that cannot match. */
  mayMatch(item: Item): boolean;
  matchesIn(lines: string[]): Match[];
}

/** Fields that every item has, and none shows. */
const UNSHOWN = new Set(["type", "role", "id", "callId", "parentId", "time", "data"]);

/** Ignores case, Unicode form, and where the lines were wrapped. */
export function matcherOf(query: string): Matcher {
  const text = query.normalize().trim();
  const pieces = (text.match(/\s+|\S/gu) ?? []).map((piece) => (piece.trim() ? escapeRegExp(piece) : "\\s+"));
  const phrase = new RegExp(pieces.join("(?:\\n *)?"), "giu");
  // Markup can lie between words, so in the source anything but a word may.
  const words = text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [escapeRegExp([...text][0] ?? "")];
  const inOrder = words.join("[^\\p{L}\\p{N}]+");
  const loose = new RegExp([...new Set([inOrder, inOrder.normalize("NFD")])].join("|"), "iu");
  const found = new WeakMap<string[], Match[]>();
  return {
    mayMatch: (item) => holds(item, loose) || (item.type === "tool" && loose.test(`${item.call.name} ${item.subject}`)),
    matchesIn(lines) {
      const matches = found.get(lines) ?? (text ? findIn(lines, phrase) : []);
      found.set(lines, matches);
      return matches;
    },
  };
}

function holds(value: unknown, pattern: RegExp): boolean {
  if (typeof value === "string") return pattern.test(value);
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, inner]) => !UNSHOWN.has(key) && holds(inner, pattern));
}

function findIn(lines: string[], phrase: RegExp): Match[] {
  const text = unstyled(lines.join("\n")).normalize();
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
