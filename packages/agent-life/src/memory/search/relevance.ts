import { queryWords, type Word } from "../../text/words.ts";
import type { Presence } from "./keywords.ts";

const WEIGHTS = { stop: 0, phrase: 0, common: 0.35, plain: 1, name: 1.5 };
const CROWD = 20;
/** A word is common in a store when a crowd of items, and more than this share of them, have it. */
const FREQUENT_SHARE = 0.02;
const FIRST_PERSON = /\b(?:I|[Mm]y|[Oo]ur|[Ww]e)\b|(?:^|\s)(?:내|내가|나|나는|제|제가|저는|우리)\s|私|僕|俺|うちの/;
const GREETING = /\bgood (?:morning|afternoon|evening|night)\b|좋은 (?:아침|하루|밤)/gi;

/** The words of a prompt that could make a memory relevant. */
export function tellingWords(prompt: string): Word[] {
  const words = queryWords(prompt.replace(GREETING, " "));
  return words.filter((word) => word.kind !== "stop");
}

/**
 * The slots of the items that share enough with a prompt to go with it. A rank cannot tell, since something always
 * comes first, and neither can rarity, since in a store of three items every word is rare.
 */
export function relevantSlots(prompt: string, presences: Presence[], storeSize: number): Set<number> {
  const evidence = new Map<number, number>();
  let total = 0;
  for (const { word, slots, shares, count } of presences) {
    const isFrequent = word.kind !== "name" && count > Math.max(CROWD, storeSize * FREQUENT_SHARE);
    const weight = Math.min(WEIGHTS[word.kind], isFrequent ? WEIGHTS.common : Number.POSITIVE_INFINITY);
    total += weight;
    for (const slot of slots) {
      const share = shares[slot] ?? 0;
      // Half of a compound counts, as 땅콩 does for 땅콩버터. A word that only begins alike does not.
      if (share > 0.4) evidence.set(slot, (evidence.get(slot) ?? 0) + weight * (share > 0.55 ? 1 : share));
    }
  }
  const isPersonal = FIRST_PERSON.test(prompt.normalize("NFKC"));
  const isEnough = (shared: number): boolean => {
    if (shared === 0) return false;
    const coverage = shared / total;
    if (shared >= 2) return coverage >= 0.2 || shared >= 4;
    if (shared >= 1) return coverage >= (isPersonal ? 0.25 : 0.36);
    return isPersonal ? coverage >= 0.5 : shared > 0.5 && coverage >= 0.65;
  };
  const enough = [...evidence].filter(([, shared]) => isEnough(shared));
  const groups = Map.groupBy(enough, ([, shared]) => shared);
  const strong = Math.max(1, ...groups.keys());
  // A match that a crowd of items has in common singles none out, unless it is strong and there is none better.
  const kept = [...groups].filter(([shared, group]) => group.length <= CROWD || shared >= strong);
  return new Set(kept.flatMap(([, group]) => group.map(([slot]) => slot)));
}
