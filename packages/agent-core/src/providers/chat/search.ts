import { MAX_SEARCHES, type SearchWire } from "../search-wire.ts";

interface Chunk {
  choices?: { delta?: { annotations?: Annotation[] | null } | null }[] | null;
}

interface Annotation {
  url_citation?: { url: string; title?: string; content?: string };
}

export const openRouterSearch: SearchWire = {
  fields: ({ allowedDomains, blockedDomains }) => ({
    tools: [
      {
        type: "openrouter:web_search",
        parameters: {
          // A model's native search may open any URL that a query names, past the rules for WebFetch.
          engine: "exa",
          max_uses: MAX_SEARCHES,
          ...(allowedDomains && { allowed_domains: allowedDomains }),
          ...(blockedDomains && { excluded_domains: blockedDomains }),
        },
      },
    ],
  }),
  note(payload, found) {
    for (const { url_citation: cited } of (payload as Chunk).choices?.[0]?.delta?.annotations ?? []) {
      if (cited?.url) found.results.push({ title: cited.title ?? "", url: cited.url, snippet: cited.content });
    }
  },
  // The cost that OpenRouter reports includes it.
  feeUsd: () => 0,
};
