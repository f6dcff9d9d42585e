import {
  counted,
  headOf,
  modelName,
  oneLine,
  parseJson,
  type SearchRequest,
  type SearchResult,
  type ToolOutput,
  textBlock,
  withSites,
} from "@haru/agent-core";
import * as z from "zod";
import type { Agent } from "../agent.ts";
import { basicLogin, download } from "./download.ts";
import { routeTo, systemResolver } from "./route.ts";

export interface SearchInput {
  query: string;
  allowed_domains?: string[];
  blocked_domains?: string[];
}

interface Found {
  results: SearchResult[];
  summary?: string;
}

const MAX_RESULTS = 15;
const MAX_SNIPPET_LENGTH = 400;

export async function searchWeb(
  input: SearchInput,
  agent: Agent,
  searxngUrl: string | undefined,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const allowedDomains = hostsOf(input.allowed_domains);
  const blockedDomains = hostsOf(input.blocked_domains);
  const request = { query: input.query, ...(allowedDomains ? { allowedDomains } : { blockedDomains }) };
  const found = searxngUrl
    ? await askSearxng(request, searxngUrl, agent, signal)
    : await askProvider(request, agent, signal);

  // Not every service keeps to the domains that it is given.
  const wanted = found.results.filter((result) => {
    const host = (result.host ?? URL.parse(result.url)?.hostname ?? "").toLowerCase().replace(/\.$/, "");
    const covers = (domain: string): boolean => `.${host}`.endsWith(`.${domain}`);
    return (allowedDomains?.some(covers) ?? true) && !blockedDomains?.some(covers);
  });
  const shown = wanted.filter(({ url }) => /^https?:\/\/\S+$/i.test(url)).slice(0, MAX_RESULTS);
  // A summary with no source is the model's memory, and one of an unwanted page cannot be filtered.
  const summary = shown.length > 0 && wanted.length === found.results.length ? found.summary?.trim() : undefined;
  const text = [...shown.map(describe), ...(summary ? [`Summary by the search model:\n${summary}`] : [])].join("\n\n");
  return {
    content: [textBlock(text || "No results.")],
    details: { type: "summary", text: counted(shown.length, "result") },
  };
}

function describe({ title, url, snippet = "" }: SearchResult, index: number): string {
  const line = (text: string): string => headOf(oneLine(text), MAX_SNIPPET_LENGTH);
  return `${index + 1}. ${[line(title), url, line(snippet)].filter(Boolean).join("\n")}`;
}

/** Models write a domain as a URL or a wildcard too. */
function hostsOf(domains: string[] = []): string[] | undefined {
  const hosts = domains.map((domain) => {
    const host = URL.parse(`http://${domain.trim().replace(/^(https?:\/\/)?(\*?\.)?/i, "")}`)?.hostname;
    if (!host) throw new Error(`${JSON.stringify(domain)} is not a domain. Write one like example.com.`);
    return host.replace(/\.$/, "");
  });
  return hosts.length > 0 ? hosts : undefined;
}

async function askProvider(request: SearchRequest, { models, timeline }: Agent, signal: AbortSignal): Promise<Found> {
  const model = models.current;
  if (!model.search) throw new Error(`${modelName(model.info)} cannot search the web.`);
  const { usage, failure, ...found } = await model.search(request, signal);
  timeline.append({ type: "spend", purpose: "web search", model: modelName(model.info), usage });
  if (failure) throw new Error(`The search failed: ${failure}.`);
  return found;
}

async function askSearxng(request: SearchRequest, server: string, agent: Agent, signal: AbortSignal): Promise<Found> {
  const url = new URL(server);
  url.pathname = `${url.pathname.replace(/(\/search)?\/?$/, "")}/search`;
  // SearXNG takes a word that starts with `!` as an order to use another engine, or to redirect.
  url.searchParams.set("q", withSites(request).replace(/(?<!\S)![^\s"]+/g, '"$&"'));
  url.searchParams.set("format", "json");
  const headers = url.username ? { authorization: basicLogin(url) } : undefined;
  const route = await routeTo(url, agent.workspace.env, systemResolver);
  const { status, bytes } = await download(url, route, { signal, headers });

  const where = `SearXNG at ${url.origin}`;
  if (status === 403) throw new Error(`${where} refused the search. Add json to search.formats in its settings.yml.`);
  if (status !== 200) throw new Error(`${where} answered ${status}.`);
  const answer = answerIn(bytes.toString());
  if (!answer) throw new Error(`${where} did not answer with search results. Check the searxngUrl setting.`);
  const failures = answer.failed.map((parts) => parts.join(": "));
  if (answer.results.length === 0 && failures.length > 0) throw new Error(`The search failed: ${failures.join(", ")}.`);
  return { results: answer.results };
}

function answerIn(json: string): { results: SearchResult[]; failed: unknown[][] } | undefined {
  const text = z.string().catch("");
  const shape = z.object({
    results: z.array(z.object({ title: text, url: text, content: text })),
    unresponsive_engines: z.array(z.array(z.unknown())).catch([]),
  });
  const { data } = shape.safeParse(parseJson(json));
  if (!data) return undefined;
  const results = data.results.map(({ content, ...result }) => ({ ...result, snippet: content }));
  return { results, failed: data.unresponsive_engines };
}
