import { ENGLISH_RULES } from "./english.ts";
import { KOREAN_RULES } from "./korean.ts";
import { NUMERIC_RULES } from "./numeric.ts";
import { type Piece, piecesBy, type Situation } from "./pieces.ts";

/** Pieces that stand together, with the small words around them. */
export interface Phrase {
  start: number;
  end: number;
  pieces: Piece[];
  /** It has "on" or 에, and so is surely a time. */
  isMarked: boolean;
  /** It has "by" or 까지, and so wins over another date in the sentence. */
  isDeadline: boolean;
}

const JOINS = /^(?:T|[ ,.]*(?:(?:at|on|by|of|around|before|after|in the|on the|에는?|의|은|는|중|@) ?){0,2})$/i;
const LEADS =
  /(?:\b(?:(due|by|before|until|till|no later than)|(on|at|around|after|in the)|for|the|end of):? |@ ?|(?<![가-힣])(?:돌아|다가)?오는 |((?:기한|마감):? ?)){0,3}$/i;
const FOLLOWS =
  /^(?:(?: ?(?:쯤|경|정도|께))?(?:( ?(?:(?:이?전|중|안|내) ?)?까지는?| ?(?:이?전에|중으로|중에?|안에|안으로|내로|내에|마감)(?![가-힣]))|(에는|엔|에|부터|으?로(?![가-힣]))|[은는도](?![가-힣]))| ?(?:쯤|경)(?![가-힣])| sharp\b)?/;

/** The pieces of a text that do not overlap. Of two that start together the longer wins, and then the later rule. */
export function piecesOf(text: string, situation: Situation): Piece[] {
  const all = piecesBy([...NUMERIC_RULES, ...KOREAN_RULES, ...ENGLISH_RULES].reverse(), text, situation);
  const kept: Piece[] = [];
  for (const piece of all.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (piece.start >= (kept.at(-1)?.end ?? 0)) kept.push(piece);
  }
  return kept;
}

export function phrasesOf(text: string, pieces: Piece[]): Phrase[] {
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    const group = groups.at(-1);
    if (group && JOINS.test(text.slice(group.at(-1)?.end, piece.start))) group.push(piece);
    else groups.push([piece]);
  }
  return groups.flatMap((group) => phraseOf(text, group) ?? []);
}

/** Korean may run words together, so a piece can also be a chance part of a longer word. Such a one is dropped. */
function phraseOf(text: string, pieces: Piece[]): Phrase | undefined {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return undefined;
  const before = text.slice(Math.max(0, first.start - 40), first.start);
  const [lead = "", by, on, labelled] = LEADS.exec(before) ?? [];
  const [follow = "", until, at] = FOLLOWS.exec(text.slice(last.end)) ?? [];

  const isJoinedOn = !first.isWeak && (/\d/.test(text.charAt(first.start)) || pieces[1]?.start === first.end);
  if (!lead && /[가-힣]$/.test(before) && !isJoinedOn) return phraseOf(text, pieces.slice(1));
  const runsOn = !follow && /^[가-힣]/.test(text.slice(last.end));
  if (runsOn && last.isWeak && pieces.at(-2)?.end !== last.start) return phraseOf(text, pieces.slice(0, -1));

  const isDeadline = Boolean(by || labelled || until);
  const [start, end] = [first.start - lead.length, last.end + follow.length];
  return { start, end, pieces, isDeadline, isMarked: isDeadline || Boolean(on || at) };
}
