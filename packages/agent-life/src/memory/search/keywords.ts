import type { Word } from "../../text/words.ts";
import { type Corpus, REACH } from "./corpus.ts";

/** Where one word of a query is. */
export interface Presence {
  word: Word;
  /** Those of the items that have any of it. */
  slots: number[];
  /** By slot: how much of the word the item has, from 0 to 1. */
  shares: Float32Array;
  /** How many items have it, with a part of it counted as less than one. */
  count: number;
}

/** By slot. An item that was not found has 0. */
export type Scores = Float32Array;

/** What a word counts for in a heading, a file's name or an outer list item. */
const IN_CONTEXT = 0.6;
/** What it counts for, from two items before its own to two after. An answer follows its question. */
const SPREAD = [0.2, 0.35, 1, 0.6, 0.35];
const WEIGHTS = { stop: 1, common: 0.7, plain: 1, name: 1, phrase: 0.2 };

export function locate(corpus: Corpus, word: Word): Presence {
  const [inText, inContext] = [new Float32Array(corpus.slots), new Float32Array(corpus.slots)];
  const slots: number[] = [];
  for (const { match, share } of word.terms) {
    for (const found of corpus.matches(match)) {
      const slot = found >> 1;
      if (inText[slot] === 0 && inContext[slot] === 0) slots.push(slot);
      const sums = found & 1 ? inContext : inText;
      sums[slot] = Math.min(1, (sums[slot] ?? 0) + share);
    }
  }
  let count = 0;
  for (const slot of slots) {
    const share = Math.max(inText[slot] ?? 0, (inContext[slot] ?? 0) * IN_CONTEXT);
    inText[slot] = share;
    count += share * share;
  }
  return { word, slots, shares: inText, count };
}

/** Scores each item that has a word of the query. Rare words count most, and words nearby count in part. */
export function keywordScores(corpus: Corpus, presences: Presence[]): Scores {
  const scores = new Float64Array(corpus.slots);
  const isFound = new Uint8Array(corpus.slots);
  const counted = new Float64Array(corpus.slots);
  for (const { slots } of presences) for (const slot of slots) isFound[slot] = 1;
  for (const { word, slots, shares, count } of presences) {
    const weight = WEIGHTS[word.kind] * Math.log(1 + (corpus.size - count + 0.5) / (count + 0.5));
    counted.fill(0);
    for (const slot of slots) {
      for (let step = -REACH; step <= REACH; step++) {
        const target = slot + step;
        if (!isFound[target]) continue;
        // A word counts once for an item, where it counts most.
        const value = (shares[slot] ?? 0) * (SPREAD[step + REACH] ?? 0) * weight;
        const gain = value - (counted[target] ?? 0);
        if (gain <= 0) continue;
        counted[target] = value;
        scores[target] = (scores[target] ?? 0) + gain;
      }
    }
  }
  // Less precision makes sums tie that differ only by rounding.
  return new Float32Array(scores);
}

/** The slots of the highest scores. Of equals the later comes first, which in a diary or a history is the newer. */
export function bestOf(scores: Scores, count: number): number[] {
  const byScore = (a: number, b: number): number => (scores[b] ?? 0) - (scores[a] ?? 0) || b - a;
  let best: number[] = [];
  let least = 0;
  for (let slot = scores.length - 1; slot >= 0; slot--) {
    if ((scores[slot] ?? 0) <= least || best.push(slot) < 2 * count) continue;
    best = best.sort(byScore).slice(0, count);
    least = scores[best.at(-1) ?? 0] ?? 0;
  }
  return best.sort(byScore).slice(0, count);
}
