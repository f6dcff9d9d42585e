import type { JsonObject } from "../model/json.ts";
import type { ModelInfo, SearchRequest, SearchResult } from "../model/model.ts";

export interface Findings {
  results: SearchResult[];
  /** How many the provider ran. */
  searches: number;
  failure?: string;
}

/** What is particular to one provider's web search. */
export interface SearchWire {
  /** Added to the request's body. */
  fields(request: SearchRequest): JsonObject;
  /** The query with the domains written in, where no field can hold them. */
  query?(request: SearchRequest): string;
  /** Takes what an event says about the search. */
  note(event: unknown, found: Findings): void;
  /** What is charged on top of the tokens. */
  feeUsd(searches: number, info: ModelInfo): number;
}

export const MAX_SEARCHES = 3;

/** The query with `site:` operators for its domains. */
export function withSites({ query, allowedDomains = [], blockedDomains = [] }: SearchRequest): string {
  const allowed = allowedDomains.map((domain) => `site:${domain}`).join(" OR ");
  return [query, allowed, ...blockedDomains.map((domain) => `-site:${domain}`)].filter(Boolean).join(" ");
}
