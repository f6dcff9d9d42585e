import type { JsonObject } from "../model/json.ts";
import { textBlock, textOf } from "../model/messages.ts";
import type { Model, ModelRequest, Protocol, SearchReply, SearchRequest, SearchResult } from "../model/model.ts";
import { anthropicSearch } from "./anthropic/search.ts";
import { openRouterSearch } from "./chat/search.ts";
import { geminiSearch } from "./gemini/search.ts";
import type { ProtocolAdapter } from "./protocol.ts";
import { responsesSearch } from "./responses/search.ts";
import type { Findings, SearchWire } from "./search-wire.ts";

interface Line {
  protocol: Protocol;
  adapter: ProtocolAdapter;
  /** The same model, reached through another adapter. */
  connect(adapter: ProtocolAdapter): Model;
}

const WIRES: Record<Protocol, SearchWire> = {
  anthropic: anthropicSearch,
  responses: responsesSearch,
  gemini: geminiSearch,
  chat: openRouterSearch,
};

const MAX_OUTPUT = 8_192;
const SYSTEM =
  "Search the web once for the user's query. Report briefly what the results say about it, and which page says what.";

/** An ordinary request, with its retries and errors, that holds the query alone and the provider's search tool. */
export async function search(request: SearchRequest, line: Line, signal: AbortSignal): Promise<SearchReply> {
  const { adapter } = line;
  const wire = WIRES[line.protocol];
  let found: Findings = { results: [], searches: 0 };
  const model = line.connect({
    ...adapter,
    buildRequest: (prompt, info): JsonObject => ({
      ...adapter.buildRequest(prompt, { ...info, maxOutput: Math.min(info.maxOutput, MAX_OUTPUT) }),
      ...wire.fields(request),
    }),
    createReader(context) {
      const reader = adapter.createReader(context);
      // A new reader is a new attempt.
      found = { results: [], searches: 0 };
      return {
        get isComplete() {
          return reader.isComplete;
        },
        finish: () => reader.finish(),
        read(event) {
          wire.note(event, found);
          return reader.read(event);
        },
      };
    },
  });

  const content = [textBlock(wire.query?.(request) ?? request.query)];
  const messages: ModelRequest["messages"] = [{ role: "user", source: "user", content }];
  const asked: ModelRequest = { system: SYSTEM, tools: [], messages, effort: "low", cacheKey: "web-search" };
  for await (const event of model.stream(asked, signal)) {
    if (event.type === "error") throw new Error(event.error.message);
    if (event.type !== "reply") continue;
    const { usage } = event.message;
    const costUsd = usage.costUsd === null ? null : usage.costUsd + wire.feeUsd(found.searches, model.info);
    const results = distinct(found.results);
    return {
      results,
      // A cited reply comes cut into pieces, in the middle of sentences.
      summary: event.message.content.map((block) => textOf({ content: [block] })).join(""),
      failure: results.length > 0 ? undefined : found.failure,
      usage: { ...usage, costUsd },
    };
  }
  throw new Error("The search ended without a reply.");
}

/** A page can be named several times, and not always with its title. */
function distinct(results: SearchResult[]): SearchResult[] {
  return [...Map.groupBy(results, ({ url }) => url)].map(([url, same]) => ({
    ...same[0],
    url,
    title: same.find(({ title }) => title)?.title ?? "",
    snippet: same.find(({ snippet }) => snippet)?.snippet,
  }));
}
