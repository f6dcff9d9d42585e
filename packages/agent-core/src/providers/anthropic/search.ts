import type { RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import { MAX_SEARCHES, type SearchWire } from "../search-wire.ts";

export const anthropicSearch: SearchWire = {
  fields: ({ allowedDomains, blockedDomains }) => ({
    tools: [
      {
        // Later versions need code execution, which not every model has.
        type: "web_search_20250305",
        name: "web_search",
        max_uses: MAX_SEARCHES,
        ...(allowedDomains && { allowed_domains: allowedDomains }),
        ...(blockedDomains && { blocked_domains: blockedDomains }),
      },
    ],
  }),
  note(payload, found) {
    const event = payload as RawMessageStreamEvent;
    if (event.type === "message_delta") {
      found.searches = event.usage?.server_tool_use?.web_search_requests ?? found.searches;
    }
    if (event.type !== "content_block_start" || event.content_block.type !== "web_search_tool_result") return;
    const { content } = event.content_block;
    if (Array.isArray(content)) found.results.push(...content.map(({ title, url }) => ({ title, url })));
    else found.failure = content.error_code;
  },
  feeUsd: (searches) => searches * 0.01,
};
