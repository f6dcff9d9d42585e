import type { Word } from "../../text/words.ts";
import { type Corpus, REACH } from "./corpus.ts";

/** Where one word of a query is. */
export interface Presence {
  word: Word;
  /** By slot: how much of the word the item has, from 0 to 1. */
  shares: Map<number, number>;
  /** How many items have it in their own text, with parts counted as parts. */
  count: number;
}

/** What a word counts for in a heading, a file's name or an outer list item. */
const IN_CONTEXT = 0.6;
/** What it counts for in the items before and after, nearest first. An answer follows its question. */
const BEFORE = [0.6, 0.35];
const AFTER = [0.35, 0.2];
const WEIGHTS = { stop: 1, common: 0.7, plain: 1, name: 1, phrase: 0.2 };

export function locate(corpus: Corpus, word: Word): Presence {
  const sharesIn = (column: "text" | "context"): Map<number, number> => {
    const shares = new Map<number, number>();
    for (const { match, share } of word.terms) {
      for (const slot of corpus.matching(column, match)) shares.set(slot, Math.min(1, (shares.get(slot) ?? 0) + share));
    }
    return shares;
  };
  const shares = sharesIn("text");
  let count = 0;
  for (const share of shares.values()) count += share * share;
  let inContext = 0;
  for (const [slot, share] of sharesIn("context")) {
    inContext += share * share * IN_CONTEXT;
    shares.set(slot, Math.max(shares.get(slot) ?? 0, share * IN_CONTEXT));
  }
  return { word, shares, count: Math.min(corpus.size, count + inContext) };
}

/** Scores each item that has a word of the query. Rare words count most, and words nearby count in part. */
export function keywordScores(corpus: Corpus, presences: Presence[]): Map<number, number> {
  const scores = new Map<number, number>();
  for (const { shares } of presences) for (const slot of shares.keys()) scores.set(slot, 0);
  const totals = new Float64Array(corpus.slots);
  const near = new Float64Array(corpus.slots);

  for (const { word, shares, count } of presences) {
    const rarity = Math.log(1 + (corpus.size - count + 0.5) / (count + 0.5));
    const weight = rarity * WEIGHTS[word.kind];
    const raise = (slot: number, share: number): void => {
      const gain = share - (near[slot] ?? 0);
      if (gain <= 0) return;
      near[slot] = share;
      totals[slot] = (totals[slot] ?? 0) + gain * weight;
    };
    near.fill(0);
    for (const [slot, share] of shares) {
      raise(slot, share);
      for (let step = 0; step < REACH; step++) {
        raise(slot + step + 1, share * (BEFORE[step] ?? 0));
        raise(slot - step - 1, share * (AFTER[step] ?? 0));
      }
    }
  }
  for (const slot of scores.keys()) scores.set(slot, totals[slot] ?? 0);
  return scores;
}
