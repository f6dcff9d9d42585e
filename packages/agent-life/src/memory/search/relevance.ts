import type { Presence } from "./keywords.ts";

const WEIGHTS = { stop: 0, common: 0.35, plain: 1, name: 1.5 };
/** A word is common in a store when more than this many items, and this share of them, have it. */
const FREQUENT = { items: 20, share: 0.02 };
const FIRST_PERSON = /\b(?:I|[Mm]y|[Oo]ur|[Ww]e)\b|(?:^|\s)(?:내|내가|나|나는|제|제가|저는|우리)\s|私|僕|俺|うちの/;

/**
 * The slots of the items that share enough with a prompt to go with it. A rank cannot tell, since something always
 * comes first, and neither can rarity, since in a store of three items every word is rare.
 */
export function relevantSlots(prompt: string, presences: Presence[], storeSize: number): Set<number> {
  const evidence = new Map<number, number>();
  let total = 0;
  for (const { word, shares, count } of presences) {
    const isFrequent = count > Math.max(FREQUENT.items, storeSize * FREQUENT.share);
    const weight = Math.min(WEIGHTS[word.kind], isFrequent ? WEIGHTS.common : Number.POSITIVE_INFINITY);
    total += weight;
    for (const [slot, share] of shares) {
      if (share >= 0.5) evidence.set(slot, (evidence.get(slot) ?? 0) + weight * (share > 0.55 ? 1 : share));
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
  return new Set([...evidence].filter(([, shared]) => isEnough(shared)).map(([slot]) => slot));
}
