import { FIT, fitOf, keyOf, readingsOf } from "./match.ts";
import type { Suggestion } from "./menu.ts";

/** Something that `@` can name, with the form in which it is compared. */
export interface Candidate extends Suggestion {
  key: string;
}

interface Scored {
  candidate: Candidate;
  score: number;
}

const MAX_SUGGESTIONS = 50;
/** Scores are a tier times this, plus a length. */
const TIER = 10_000;
const TIERS_PER_READING = 10;

export function candidateOf(suggestion: Suggestion): Candidate {
  const key = keyOf(suggestion.name);
  // Most names are their own key, and then one string serves for both.
  return { ...suggestion, key: key === suggestion.name ? suggestion.name : key };
}

/** Keeps the best of the candidates that it is shown, however many those are. */
export class Ranking {
  readonly #readings: string[];
  readonly #best: Scored[] = [];

  constructor(query: string) {
    this.#readings = readingsOf(query);
  }

  get best(): Candidate[] {
    return this.#best.map(({ candidate }) => candidate);
  }

  add(candidates: Candidate[]): void {
    for (const candidate of candidates) {
      // Agents and resources do not crowd out the files before anything is typed.
      const score = this.#readings[0] === "" && candidate.description ? TIER : this.#scoreOf(candidate.key);
      if (score === undefined) continue;
      const scored = { candidate, score };
      const worst = this.#best[MAX_SUGGESTIONS - 1];
      if (worst && compare(scored, worst) >= 0) continue;
      const place = this.#best.findIndex((other) => compare(scored, other) <= 0);
      if (this.#best[place]?.candidate.name === candidate.name) continue;
      this.#best.splice(place < 0 ? this.#best.length : place, 0, scored);
      this.#best.splice(MAX_SUGGESTIONS);
    }
  }

  #scoreOf(key: string): number | undefined {
    for (let index = 0; index < this.#readings.length; index++) {
      const score = scoreOf(this.#readings[index] ?? "", key);
      if (score !== undefined) return score + index * TIERS_PER_READING * TIER;
    }
    return undefined;
  }
}

/** Lower is better: the whole path, then a match in the last name, then one along the path; and shorter before longer. */
function scoreOf(query: string, key: string): number | undefined {
  const pathFit = fitOf(query, key);
  if (pathFit === undefined) return undefined;
  const nameStart = key.lastIndexOf("/", key.length - 2) + 1;
  if (query === "" || query.endsWith("/")) {
    if (pathFit === FIT.exact) return undefined;
    // With no name begun, it is a listing of the folder: its folders, its files, and then what is hidden.
    const isChild = pathFit === FIT.prefix && nameStart === query.length;
    if (isChild) return (key[nameStart] === "." ? 2 : 0) + (key.endsWith("/") ? 0 : 1);
    return (1 + pathFit) * TIER + key.length;
  }
  if (pathFit === FIT.exact) return 0;
  const nameFit = fitOf(query, key.slice(nameStart)) ?? FIT.scattered + 1;
  const tier =
    nameFit < FIT.scattered ? nameFit : pathFit < FIT.scattered ? FIT.inside + pathFit : FIT.scattered + nameFit;
  return tier * TIER + key.length;
}

function compare({ candidate: a, score }: Scored, { candidate: b, score: other }: Scored): number {
  if (score !== other) return score - other;
  if (a.name === b.name) return 0;
  return (a.key === b.key ? a.name < b.name : a.key < b.key) ? -1 : 1;
}
