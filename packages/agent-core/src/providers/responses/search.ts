import type { ResponseOutputItem, ResponseStreamEvent } from "openai/resources/responses/responses";
import type { SearchResult } from "../../model/model.ts";
import { type SearchWire, withSites } from "../search-wire.ts";

export const responsesSearch: SearchWire = {
  fields: ({ allowedDomains }) => ({
    tools: [
      {
        type: "web_search",
        // Otherwise a query could have it open any URL, past the rules for WebFetch.
        external_web_access: false,
        ...(allowedDomains && { filters: { allowed_domains: allowedDomains } }),
      },
    ],
    include: ["web_search_call.action.sources"],
  }),
  query: ({ query, blockedDomains }) => withSites({ query, blockedDomains }),
  note(payload, found) {
    const event = payload as ResponseStreamEvent;
    if (event.type !== "response.output_item.done") return;
    const { item } = event;
    if (item.type === "web_search_call" && item.status === "failed") found.failure = "failed";
    else if (item.type === "web_search_call" && item.action?.type === "search") found.searches++;
    // The cited pages have titles, and go first.
    found.results.splice(item.type === "message" ? 0 : found.results.length, 0, ...resultsIn(item));
  },
  feeUsd: (searches) => searches * 0.01,
};

function resultsIn(item: ResponseOutputItem): SearchResult[] {
  if (item.type === "web_search_call" && item.action?.type === "search") {
    return (item.action.sources ?? []).flatMap(({ url }) => (url ? { title: "", url } : []));
  }
  if (item.type !== "message") return [];
  const notes = item.content.flatMap((part) => (part.type === "output_text" ? (part.annotations ?? []) : []));
  return notes.flatMap((note) => (note.type === "url_citation" ? { title: note.title, url: note.url } : []));
}
