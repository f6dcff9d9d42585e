import type { GenerateContentResponse } from "@google/genai/web";
import { type SearchWire, withSites } from "../search-wire.ts";

export const geminiSearch: SearchWire = {
  fields: () => ({ tools: [{ googleSearch: {} }] }),
  query: withSites,
  note(payload, found) {
    const grounding = (payload as GenerateContentResponse).candidates?.[0]?.groundingMetadata;
    found.searches = Math.max(found.searches, grounding?.webSearchQueries?.length ?? 0);
    for (const { web } of grounding?.groundingChunks ?? []) {
      if (!web?.uri) continue;
      const { uri: url, title = "" } = web;
      // Google links through a redirect of its own, and gives the page's host as the title.
      found.results.push({
        title,
        url,
        ...(url.includes("/grounding-api-redirect/") && { host: web.domain ?? title }),
      });
    }
  },
  // Before Gemini 3 the fee is for the request, however many searches it ran.
  feeUsd: (searches, { id }) => (/gemini-[12]\b/.test(id) ? Math.min(searches, 1) * 0.035 : searches * 0.014),
};
