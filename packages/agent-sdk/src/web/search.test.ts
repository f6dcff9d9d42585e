import { connectModel, textOf } from "@haru/agent-core";
import { createScratch, endpointAt, SAMPLE_MODELS, scriptedModel, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { InteractiveSession } from "../interactive-session.ts";
import { startSite } from "./test-web.ts";

const MODELS = { ...SAMPLE_MODELS, chat: { ...SAMPLE_MODELS.chat, provider: "openrouter", id: "qwen/qwen3" } };
const FEES = { anthropic: 0.01, responses: 0.01, gemini: 0.014, chat: 0 };
const PAGES = [
  { title: "Guide", url: "https://docs.a.test/guide" },
  { title: "Other", url: "https://nota.test/" },
];
const NOTHING = { input: 0, output: 0 };
const FOUND = { search: PAGES, text: "The guide says so.", usage: { input: 1000, output: 100 } };

const searching = (input) => ({ calls: [{ name: "WebSearch", input }], usage: NOTHING });
const modelAt = (server, protocol, backend) =>
  connectModel(MODELS[protocol], endpointAt(server.url, protocol), { backend, retryDelayMs: 1 });

async function run(model, options = {}, settings = {}) {
  using scratch = createScratch({ "~/.haru/settings.json": JSON.stringify(settings) });
  const asked = [];
  const approve = async (request) => asked.push(request) && { allow: request.call.name === "WebSearch", always: true };
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env: scratch.env,
    model,
    approve,
    ...options,
  });
  const { end } = await session.send("a private prompt");
  const of = (wanted) => session.entries.filter(({ type }) => type === wanted);
  await session.close();
  return { end, asked, of, texts: of("result").map(({ message }) => textOf(message)) };
}

test.each(Object.keys(MODELS).flatMap((protocol) => ["sdk", "http"].map((backend) => [protocol, backend])))(
  "%s searches over %s in a request of its own, and is paid for",
  async (protocol, backend) => {
    await using server = await startModelServer([
      ...[searching({ query: "how to" }), { ...FOUND, fault: "cut" }, FOUND],
      ...[searching({ query: "again", allowed_domains: ["https://A.test/"] }), FOUND],
      ...[searching({ query: "more", blocked_domains: ["*.a.test"] }), FOUND],
      { calls: [{ name: "WebFetch", input: { url: PAGES[0].url } }] },
    ]);
    const { texts, asked, of } = await run(modelAt(server, protocol, backend));
    expect(server.violations).toEqual([]);
    expect(texts.slice(0, 3)).toEqual([
      "1. Guide\nhttps://docs.a.test/guide\n\n2. Other\nhttps://nota.test/\n\nSummary by the search model:\nThe guide says so.",
      "1. Guide\nhttps://docs.a.test/guide",
      "1. Other\nhttps://nota.test/",
    ]);
    expect(server.requests[2].text).not.toContain("a private prompt");
    for (const index of [4, 6]) expect(server.requests[index].text).toContain("a.test");
    expect(of("spend").map(({ usage }) => usage.costUsd)).toEqual(
      Array(3).fill(expect.closeTo(0.003 + FEES[protocol], 6)),
    );
    expect(of("result")[0].outsideText).toBe(true);
    expect(asked.map(({ always }) => always)).toEqual([["WebSearch"], ["WebFetch(domain:docs.a.test)"]]);
  },
);

test("a search counts against the budget", async () => {
  await using server = await startModelServer([searching({ query: "q" }), FOUND]);
  const { end } = await run(modelAt(server, "anthropic"), { maxBudgetUsd: 0.01 });
  expect([end.reason, server.violations]).toEqual(["max_budget", []]);
});

test("a refused search is an error, and an answer without sources is no result", async () => {
  const script = [searching({ query: "a" }), { error: "quota" }, searching({ query: "b" }), { text: "I recall…" }];
  await using server = await startModelServer([...script, { text: "ok" }]);
  const { texts } = await run(modelAt(server, "anthropic"));
  expect(texts).toEqual([expect.stringContaining("quota is used up"), "No results."]);
});

test("the strict server refuses a search that the real one would", async () => {
  await using server = await startModelServer([FOUND]);
  const request = { query: "q", allowedDomains: ["a.test"], blockedDomains: ["b.test"] };
  await expect(modelAt(server, "anthropic").search(request, new AbortController().signal)).rejects.toThrow(
    "exclude each",
  );
});

test("with nothing to search with, the tool is not offered", async () => {
  await using server = await startModelServer([{ text: "ok" }]);
  await run(connectModel(SAMPLE_MODELS.chat, endpointAt(server.url, "chat")));
  expect(server.requests[0].text).toContain('"WebFetch"');
  expect(server.requests[0].text).not.toContain('"WebSearch"');
});

test("SearXNG wins when it is set, and the query stays text", async () => {
  const results = [{ ...PAGES[0], content: "How\nto." }, PAGES[1], { url: "javascript:a.test" }];
  await using site = await startSite((_, response) => response.end(JSON.stringify({ results })));
  const input = { query: "!!g 한글 &format=csv", blocked_domains: ["nota.test"] };
  await using server = await startModelServer([searching(input), { text: "ok" }]);
  const searxngUrl = `http://me:pw@127.0.0.1:${site.port}/searx/`;
  const { texts, of } = await run(modelAt(server, "anthropic"), {}, { searxngUrl });
  expect([texts, of("spend"), server.violations]).toEqual([["1. Guide\nhttps://docs.a.test/guide\nHow to."], [], []]);
  const { pathname, searchParams } = new URL(site.requests[0].url, site.url);
  expect(pathname).toBe("/searx/search");
  expect(Object.fromEntries(searchParams)).toEqual({ q: '"!!g" 한글 &format=csv -site:nota.test', format: "json" });
  expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa("me:pw")}`);
});

test.each([
  [403, "", "Add json to search.formats"],
  [200, "<html>", "Check the searxngUrl setting"],
  [200, '{"results":[],"unresponsive_engines":[["duck","timeout"]]}', "The search failed: duck: timeout."],
])("SearXNG's %i %s is explained", async (status, body, expected) => {
  await using site = await startSite((_, response) => response.writeHead(status).end(body));
  const { texts } = await run(scriptedModel([searching({ query: "q" }), { text: "ok" }]), {}, { searxngUrl: site.url });
  expect(texts[0]).toContain(expected);
});
