import { brotliCompressSync, gzipSync } from "node:zlib";
import { textOf } from "@haru/agent-core";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { InteractiveSession } from "../interactive-session.ts";
import { download, mayFollow } from "./download.ts";
import { routeTo } from "./route.ts";
import { startSite } from "./test-web.ts";
import { createWeb } from "./web.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const HANGUL_IN_EUC_KR = Buffer.from("c7d1b1db", "hex");

/** Has a model fetch each input in turn. Every name leads to loopback, or with `addresses: []` nowhere. */
async function fetchAll(inputs, { answer = { allow: true }, addresses = ["127.0.0.1"], env, ...options } = {}) {
  using scratch = createScratch();
  const [asked, lookups] = [[], []];
  const calls = inputs.map((input) => ({
    name: "WebFetch",
    input: typeof input === "string" ? { url: input } : input,
  }));
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env: { ...scratch.env, ...env },
    model: scriptedModel([...calls.map((call) => ({ calls: [call] })), { text: "ok" }]),
    allowedTools: ["WebFetch(domain:127.0.0.1)"],
    approve: async (request) => asked.push(request) && answer,
    ...options,
  });
  const { extensions, agent } = session.host;
  const at = extensions.findIndex((extension) => extension.tools?.(agent).some(({ name }) => name === "WebFetch"));
  extensions[at] = createWeb(session.host, async (name) => lookups.push(name) && addresses);
  const { end } = await session.send("go");
  const results = session.entries.filter(({ type }) => type === "result");
  await session.close();
  return { results, texts: results.map(({ message }) => textOf(message)), asked, lookups, end };
}

function serve(body, type, headers = {}, status = 200) {
  return startSite((_, response) => response.writeHead(status, { "content-type": type, ...headers }).end(body));
}

test.each([
  ["HTML", "<h1>Hi</h1><script>x</script>", "text/html", {}, "# Hi"],
  ["JSON", '{"a": "<b>"}', "application/json", {}, '{"a": "<b>"}'],
  ["a header's charset", HANGUL_IN_EUC_KR, "text/plain; charset=EUC-KR", {}, "한글"],
  [
    "a meta charset",
    Buffer.concat([
      Buffer.from('<meta http-equiv=Content-Type content="text/html; charset=ks_c_5601-1987">'),
      HANGUL_IN_EUC_KR,
    ]),
    "text/html",
    {},
    "한글",
  ],
  ["a BOM against the header", "\ufeff한글", "text/html; charset=latin1", {}, "한글"],
  ["an unknown charset", "한글", "text/html; charset=none", {}, "한글"],
  ["gzip", gzipSync("packed"), "text/plain", { "content-encoding": "gzip" }, "packed"],
  ["brotli", brotliCompressSync("packed"), "text/plain", { "content-encoding": "br" }, "packed"],
  ["source sent as bytes", "let a;", "application/octet-stream", {}, "let a;"],
  ["a PDF", "%PDF-1.7", "application/pdf", {}, "This is a binary file (application/pdf, 1 KB), which cannot be shown."],
  ["an empty page", "<div id=app></div>", "text/html", {}, "[The page has no text. It may need JavaScript.]"],
])("reads %s", async (_, body, type, headers, expected) => {
  await using site = await serve(body, type, headers);
  const { texts, results } = await fetchAll([{ url: site.url, prompt: "Summarise" }]);
  expect(texts).toEqual([expected]);
  expect(results[0].outsideText).toBe(true);
});

test("an image is an image, and an error page is an error", async () => {
  await using picture = await serve(Buffer.from(PNG, "base64"), "image/png");
  await using missing = await serve("<p>Gone", "text/html", {}, 404);
  const { results, texts } = await fetchAll([picture.url, missing.url]);
  expect(results[0].message.content[1]).toEqual({ type: "image", mediaType: "image/png", data: PNG });
  expect([results[1].message.isError, texts[1]]).toEqual([true, "The server answered 404 Not Found.\n\nGone"]);
});

test("later pages come from the same download, and a new fetch is fresh", async () => {
  const text = `a${"😀".repeat(20_000)}`;
  await using site = await serve(text, "text/plain; charset=utf-8");
  const { texts } = await fetchAll([
    site.url,
    { url: site.url, offset: 24_999 },
    { url: site.url, offset: 99_999 },
    site.url,
  ]);
  expect(texts[0]).toBe(`${text.slice(0, 24_999)}\n\n[15002 characters follow. Go on with offset 24999.]`);
  expect(texts[1]).toBe(text.slice(24_999));
  expect(texts[2]).toContain("past the end");
  expect(site.requests).toHaveLength(2);
});

test("a compressed body is cut at the limit, and a stalled or broken one is an error", async () => {
  const get = async ({ url }, options) =>
    download(new URL(url), await routeTo(new URL(url), {}), { signal: new AbortController().signal, ...options });
  const members = Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(10_000_000, "a"))));
  await using bomb = await serve(members, "text/plain", { "content-encoding": "gzip" });
  const { bytes, isCut } = await get(bomb);
  expect([bytes.length, isCut]).toEqual([5 * 1024 * 1024, true]);

  await using stalled = await startSite((_, response) => response.write("half"));
  await expect(get(stalled, { timeoutMs: 100 })).rejects.toThrow("it took more than 0.1 s");
  await using broken = await startSite((_, response) => response.write("half", () => response.destroy()));
  await expect(get(broken)).rejects.toThrow("Cannot fetch from");
});

test("redirects are followed within the site, to a limit, and no further", async () => {
  await using other = await serve("other", "text/plain");
  const moves = { "/a": "/b", "/loop": "/loop", "/away": `${other.url}/x`, "/file": "file:///notes.txt" };
  await using site = await startSite(({ url }, response) =>
    moves[url] ? response.writeHead(302, { location: moves[url] }).end() : response.end("here"),
  );
  const { texts } = await fetchAll(Object.keys(moves).map((path) => site.url + path));
  expect(texts[0]).toBe(`[Redirected to ${site.url}/b]\n\nhere`);
  expect(texts[1]).toContain("more than 5 times");
  expect(texts[2]).toContain(`call WebFetch with:\n${other.url}/x`);
  expect(texts[3]).toContain("is not HTTP");
  expect(other.requests).toEqual([]);
});

test.each([
  ["http://a.test/", "https://a.test/", true],
  ["https://a.test/", "http://a.test/", false],
  ["http://a.test:81/", "https://a.test:81/", false],
  ["https://a.test/", "https://a.test:444/", false],
  ["https://a.test/", "https://www.a.test/", false],
  ["https://a.test/", "https://me@a.test/", false],
])("from %s to %s is followed: %s", (from, to, expected) => {
  expect(mayFollow(new URL(from), new URL(to))).toBe(expected);
});

test("a name is not looked up unless the gate has passed it", async () => {
  const urls = ["https://denied.test/", "https://refused.test/", "file:///x", "a.test/x", "https://me:pw@a.test/"];
  const options = { disallowedTools: ["WebFetch(domain:denied.test)"], answer: { allow: false, comment: "no" } };
  const { results, asked, lookups, texts } = await fetchAll(urls, options);
  expect(results.map(({ message }) => message.isError)).toEqual(urls.map(() => true));
  expect(asked.map(({ always }) => always)).toEqual([["WebFetch(domain:refused.test)"]]);
  expect(texts.slice(2).join()).toMatch(/begins with https.*begins with https.*user name or password/);
  expect(lookups).toEqual([]);
});

test("a name that leads to a private address is asked about despite a broad rule", async () => {
  await using site = await serve("inside", "text/plain");
  const url = `http://wiki.a.test:${site.port}/`;
  const allowedTools = ["WebFetch(domain:*.a.test)"];
  const refused = await fetchAll([url], { allowedTools, answer: { allow: false } });
  expect(refused.asked[0].reason).toContain("wiki.a.test leads to the private address 127.0.0.1");
  expect(refused.end.reason).toBe("declined");
  const unattended = await fetchAll([url, { url, leads_to: "nowhere" }], { allowedTools, approve: undefined });
  expect(unattended.texts.join()).toMatch(/^Denied.*,Denied/);
  const misled = await fetchAll([{ url, leads_to: "a public address" }], { allowedTools });
  expect(misled.texts[0]).toContain("Nothing was fetched");
  expect(site.requests).toEqual([]);

  // No real resolver knows this name, so the page can only have come from the checked address.
  const allowed = await fetchAll([url, url], { allowedTools, answer: { allow: true, always: true } });
  expect([allowed.texts, allowed.asked.length]).toEqual([["inside", "inside"], 1]);
  expect(site.requests[0].headers.host).toBe(`wiki.a.test:${site.port}`);
});

test("a hook that ends the turn over a private address ends it", async () => {
  await using site = await serve("inside", "text/plain");
  const callback = async () => ({ hookSpecificOutput: { decision: { behavior: "deny", interrupt: true } } });
  const hooks = [{ event: "PermissionRequest", handler: { type: "callback" }, source: "test", callback }];
  const url = `http://wiki.a.test:${site.port}/`;
  const { texts, end } = await fetchAll([url, url], { allowedTools: ["WebFetch(domain:*.a.test)"], hooks });
  expect([texts, end.reason, site.requests]).toEqual([[expect.stringMatching(/^Denied/)], "declined", []]);
});

test("one private address among public ones is enough", async () => {
  const leadsTo = async (addresses) => (await routeTo(new URL("https://a.test"), {}, async () => addresses)).leadsTo;
  expect(await leadsTo(["203.0.113.7", "fd00::1"])).toBe("the private address fd00::1");
  expect(await leadsTo(["203.0.113.7"])).toBeUndefined();
  await expect(leadsTo([])).rejects.toThrow("No address was found for a.test.");
});

test.each([
  [{ HTTPS_PROXY: "p.test:8" }, "p.test:8"],
  [{ all_proxy: "http://p.test:8", NO_PROXY: "xa.test, x.a.test:80" }, "p.test:8"],
  [{ HTTP_PROXY: "p.test:8" }, undefined],
  [{ HTTPS_PROXY: "p.test:8", no_proxy: "b.test,.a.test" }, undefined],
  [{ HTTPS_PROXY: "p.test:8", no_proxy: "*" }, undefined],
])("with %j the proxy is %s", async (env, expected) => {
  const url = new URL("https://x.a.test/");
  expect((await routeTo(url, env, async () => ["203.0.113.7"])).proxyFor(url)?.host).toBe(expected);
});

test("the session's proxy is used with its login, but not for a private address", async () => {
  await using proxy = await serve("through the proxy", "text/plain");
  await using site = await serve("direct", "text/plain");
  const tunnels = [];
  proxy.server.on("connect", ({ url }, socket) => tunnels.push(url) && socket.end("HTTP/1.1 403 No\r\n\r\n"));
  const env = { ALL_PROXY: `http://me:p%40ss@127.0.0.1:${proxy.port}` };
  const options = { env, addresses: [], allowedTools: ["WebFetch", "WebFetch(domain:127.0.0.1)"] };
  const { texts, asked } = await fetchAll(["http://a.test/x?y", "https://a.test/", site.url], options);
  expect(texts).toEqual(["through the proxy", "Cannot fetch from a.test: the proxy answered 403.", "direct"]);
  expect(asked[0].reason).toContain("only the proxy knows");
  const [{ url, headers }] = proxy.requests;
  expect([url, headers["proxy-authorization"], tunnels]).toEqual([
    "http://a.test/x?y",
    `Basic ${btoa("me:p@ss")}`,
    ["a.test:443"],
  ]);
});
