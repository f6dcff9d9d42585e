// The providers' own web search: what a request may ask of it, and how its results come back.
import type { JsonObject, Protocol } from "@haru/agent-core";
import { extraFields } from "./anthropic/request.ts";
import { type Field, object, objects, string } from "./json.ts";
import { firstViolation, type Reasons } from "./rules.ts";
import type { RecordedRequest } from "./types.ts";

const IS_SEARCH: Record<Protocol, (tool: JsonObject) => boolean> = {
  anthropic: ({ type }) => string(type).startsWith("web_search"),
  responses: ({ type }) => string(type).startsWith("web_search"),
  gemini: (tool) => "googleSearch" in tool,
  chat: ({ type }) => type === "openrouter:web_search",
};

const CHECKS: Record<Protocol, (tool: JsonObject) => Reasons> = {
  *anthropic(tool): Reasons {
    yield* unknown(tool, "type name max_uses allowed_domains blocked_domains user_location cache_control");
    if (!/^web_search_(20250305|20260209|20260318)$/.test(string(tool.type))) yield `${tool.type} is not a tool type`;
    if (tool.name !== "web_search") yield "the tool must be named web_search";
    if (tool.allowed_domains && tool.blocked_domains) yield "allowed_domains and blocked_domains exclude each other";
    yield* badDomains(tool.allowed_domains, tool.blocked_domains);
  },
  *responses(tool): Reasons {
    yield* unknown(tool, "type filters external_web_access search_context_size user_location");
    yield* unknown(object(tool.filters), "allowed_domains");
    yield* badDomains(object(tool.filters).allowed_domains);
  },
  *gemini(tool): Reasons {
    yield* unknown(tool, "googleSearch");
    yield* unknown(object(tool.googleSearch), "searchTypes timeRangeFilter");
  },
  *chat(tool): Reasons {
    const parameters = object(tool.parameters);
    yield* unknown(tool, "type parameters");
    yield* unknown(parameters, "engine max_uses max_results max_total_results allowed_domains excluded_domains");
    yield* badDomains(parameters.allowed_domains, parameters.excluded_domains);
  },
};

export function searchToolOf({ protocol, body }: RecordedRequest): JsonObject | undefined {
  return objects(body.tools).find(IS_SEARCH[protocol]);
}

export function checkSearch(request: RecordedRequest): string | undefined {
  const tool = searchToolOf(request);
  return tool && firstViolation({ SEARCH: CHECKS[request.protocol] }, tool);
}

function unknown(value: JsonObject, allowed: string): string[] {
  return extraFields(value, allowed).map((name) => `${name} is not a field of the search tool`);
}

function* badDomains(...lists: Field[]): Reasons {
  for (const list of lists) {
    if (list === undefined) continue;
    if (!Array.isArray(list) || list.length === 0) yield "a list of domains must not be empty";
    else for (const domain of list) if (!/^[a-z\d.-]+$/i.test(string(domain))) yield `${domain} is not a bare domain`;
  }
}
