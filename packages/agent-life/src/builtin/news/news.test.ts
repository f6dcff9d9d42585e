import { rmSync } from "node:fs";
import { createScratch, rssOf, scriptedDialog, startNewsSite } from "@haru/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { saveConnection } from "../../connections/store.ts";
import { TestService } from "../test-service.ts";
import { connector } from "./connector.ts";
import { SKILLS } from "./skills.ts";

let [scratch, site, haru] = [];
const wait = (hours) => vi.setSystemTime(Date.now() + hours * 3_600_000);
const connect = (address, name) => connector.connect(scriptedDialog([address]), haru, name, haru.signal);
const follow = (name, document) => connect(site.publish(`/${name}`, document), name);
const items = async (args) => (await haru.run("news", args)).data.items;
const titles = async (args) => (await items(args)).map(({ title }) => title);
const numbered = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${count - index}`);
const rss = (...inner) =>
  `<rss version="2.0"><channel><title>T</title>${inner.map((each) => `<item>${each}</item>`).join("")}</channel></rss>`;

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-06T10:00+09:00") });
  [scratch, site] = [createScratch(), await startNewsSite()];
  haru = new TestService(scratch, SKILLS);
});
afterEach(async () => {
  vi.useRealTimers();
  scratch[Symbol.dispose]();
  await site[Symbol.asyncDispose]();
  expect(site.violations).toEqual([]);
});

test("the first poll gives three items, later ones are hourly and conditional, and a batch can be repeated", async () => {
  await follow("a", rssOf("Daily", numbered("a", 40)));
  const first = await haru.say("news");
  expect(first).toBe(["Daily", ...[40, 39, 38].map((n) => `• a${n}\n  https://news.example/a${n}`)].join("\n"));
  wait(0.9);
  expect(await haru.say("news")).toBe("No new items as of 10:00.");
  expect(await connector.check(haru, haru.signal)).toMatchObject([{ verdict: "ok" }]);
  wait(0.1);
  expect(await haru.say("news")).toBe("No new items.");
  expect(await haru.say("news", { again: true })).toBe(first);
  expect(site.requests.map(({ status }) => status)).toEqual([200, 304]);
  expect(site.requests[1].headers["if-modified-since"]).toBe("Wed, 06 Jan 2027 01:00:00 GMT");
});

test("items past the limit wait, even once the feed has dropped them, and feeds take turns", async () => {
  for (const name of ["a", "b"]) await follow(name, rssOf(name, []));
  site.publish("/a", rssOf("a", numbered("a", 6)));
  site.publish("/b", rssOf("b", ["b1"]));
  wait(1);
  expect(await haru.say("news", { limit: 1 })).toMatch(/• a6.*6 more waiting/s);
  site.publish("/a", rssOf("a", []));
  wait(1);
  expect(await titles({ limit: 4 })).toEqual(["b1", "a5", "a4", "a3"]);
  expect(await haru.say("news-feeds")).toMatch(/^a: a · .* · 2 waiting\nb: b/);
  expect(await haru.say("news-skip")).toBe("Skipped 2 items.");
  site.publish("/a", rssOf("a", numbered("a", 7)));
  wait(1);
  expect(await titles()).toEqual(["a7"]);
});

test("a daily look at four items gives that day's news, and what was never shown does not pile up", async () => {
  for (const name of ["busy", "burst"]) await follow(name, rssOf(name, []));
  site.publish("/burst", rssOf("burst", numbered("old", 20)));
  wait(1);
  await haru.run("news", { limit: 4 });
  const left = [];
  for (let day = 1; day <= 6; day++) {
    site.publish("/busy", rssOf("busy", numbered(`d${day}-`, 10)));
    wait(24);
    const { data } = await haru.run("news", { limit: 4 });
    expect(data.items.map(({ title }) => title)).toEqual(numbered(`d${day}-`, 10).slice(0, 4));
    left.push(data.left);
  }
  expect(left).toEqual([22, 28, 18, 18, 18, 18]);
});

test("only an address that is known to be public outlasts a restore without secrets, even after a move", async () => {
  const publish = (path) => site.publish(path, rssOf("T", []));
  const page = site.publish("/", '<html><link rel="alternate" type="application/rss+xml" href="/town-crier">');
  publish("/town-crier");
  await connect(page, "found");
  await connect(publish("/blog/feed.xml"), "usual");
  await connect(publish("/for-mina/feed.xml"), "unlisted");
  await haru.run("news-add", { address: publish("/octo/releases.atom"), name: "said" });
  site.publish("/blog/feed.xml", { status: 301, headers: { location: publish("/moved") } });
  wait(1);
  await haru.run("news");
  expect(scratch.read("~/.haru/settings.json")).toContain("/moved");
  await haru.run("news-add", { address: publish("/rss?token=hunter22"), name: "token" });
  expect(scratch.read("~/.haru/settings.json")).not.toMatch(/for-mina|hunter22/);
  await haru.run("news-remove", { feed: "token" });

  rmSync(scratch.path("~/.haru/credentials.json"));
  wait(1);
  expect((await haru.run("news")).data.failed).toEqual(["unlisted"]);
  await connect(publish("/for-mina/feed.xml"));
  expect((await haru.run("news")).data.failed).toEqual([]);
});

test("an interrupted run loses nothing, and two at once repeat nothing", async () => {
  await follow("a", rssOf("a", ["one"]));
  site.publish("/a", rssOf("a", ["two", "one"]));
  wait(1);
  site.faults.push("hang");
  const stop = new AbortController();
  haru.signal = stop.signal;
  const stopped = haru.run("news");
  await expect.poll(() => site.requests.length).toBe(2);
  stop.abort();
  expect((await stopped).status).toBe("error");
  haru.signal = new AbortController().signal;
  expect((await Promise.all([titles(), titles()])).flat()).toEqual(["two", "one"]);
});

test("an item is known by its id, then its link, then its words, and never by its date", async () => {
  const dated = (year, ...all) => rss(...all.map((each) => `${each}<pubDate>1 Jan ${year} 00:00 GMT</pubDate>`));
  const [id, link, bare] = ["<guid>7</guid>", "<link>/x</link>", "<description>&lt;p>Only words</description>"];
  await follow("a", dated(2026, `${id}<title>A</title><link>/1</link>`, `${link}<title>B</title>`, bare));
  expect(await titles()).toEqual(["A", "B", "Only words"]);
  const [edited, added] = [`${id}<title>A2</title><link>/2</link>`, `<guid>8</guid>${link}<title>C</title>`];
  site.publish("/a", dated(2020, edited, `${link}<title>B2</title>`, bare, added, added));
  wait(1);
  expect(await titles()).toEqual(["C"]);
});

test("Atom: newest first, with relative links resolved, markup removed and other schemes left out", async () => {
  const entry = (day, inner) =>
    `<entry xml:base="c/"><id>${day}</id><updated>2027-01-0${day}</updated>${inner}</entry>`;
  const entries = [
    entry(1, "<title>Too old</title>"),
    entry(2, '<title>Vec&lt;b> &amp;amp;</title><link href="javascript:alert(1)"/>'),
    entry(
      3,
      '<title type="html">&lt;i>A&lt;/i> &amp;amp;\nB</title><link rel="edit" href="e"/><link href="x?a&amp;b"/>',
    ),
    entry(4, '<link href="/top"/>'),
  ];
  await follow("a", `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/b/">${entries.join("")}</feed>`);
  expect((await items()).map(({ title, link }) => [title, link])).toEqual([
    ["(no title)", `${site.url}/top`],
    ["A & B", `${site.url}/b/c/x?a&b`],
    ["Vec<b> &amp;", null],
  ]);
});

const legacy = (label, bytes) =>
  Buffer.from(`<?xml version="1.0" encoding="${label}"?>${rss(`<title>${bytes}</title>`)}`, "latin1");
test.each([
  ["똠방", legacy("EUC-KR", "\x8c\x63\xb9\xe6")],
  ["日本", legacy("Shift_JIS", "\x93\xfa\x96\x7b")],
  ["방", { body: legacy("UTF-8", "\xb9\xe6"), headers: { "content-type": "text/xml; charset=ks_c_5601-1987" } }],
  [
    "한",
    {
      body: Buffer.from(`\ufeff${rss("<title>한</title>")}`, "utf16le"),
      headers: { "content-type": "a; charset=sjis" },
    },
  ],
  ["Vec<T> isn’t bold", rss("<title><![CDATA[Vec<T> isn&#8217;t <b>bold</b>]]></title>")],
  ["&big;", `<!DOCTYPE rss [<!ENTITY big "expanded">]>${rss("<title>&big;</title>")}`],
  ["JSON", '{"version":"https://jsonfeed.org/version/1.1","title":"J","items":[{"id":"1","title":"JSON"}]}'],
])("reads the title %s", async (title, document) => {
  await follow("a", document);
  expect(await titles()).toEqual([title]);
});

test("a feed with an external entity is refused, and the entity is not fetched", async () => {
  const document = `<!DOCTYPE rss [<!ENTITY x SYSTEM "${site.url}/entity">]>${rss("<title>&x;</title>")}`;
  await expect(follow("a", document)).rejects.toThrow("not a readable");
  expect(site.requests).toHaveLength(1);
});

test.each([
  [301, "/new"],
  [308, "/new"],
  [302, "/a"],
])("after a %i the next poll asks for %s", async (status, path) => {
  await follow("a", rssOf("a", []));
  site.publish("/a", { status, headers: { location: site.publish("/new", rssOf("a", ["moved"])) } });
  wait(1);
  expect(await titles()).toEqual(["moved"]);
  wait(1);
  await haru.run("news");
  expect(site.requests[3].url.pathname).toBe(path);
});

test("a move to something that is no feed is not kept", async () => {
  await follow("a", rssOf("a", []));
  site.faults.push({ status: 301, headers: { location: site.publish("/parked", "<html>For sale</html>") } });
  wait(1);
  expect((await haru.run("news")).status).toBe("error");
  wait(1);
  expect(await haru.say("news")).toBe("No new items.");
});

test.each([
  [{ status: 410 }, 1000, "has closed"],
  [{ status: 429, headers: { "retry-after": "18000" } }, 4.9, "fewer requests"],
  [{ status: 503, headers: { "retry-after": "Wed, 06 Jan 2027 09:00:00 GMT" } }, 6.9, "answered 503"],
  [rssOf("bad", ["x", "y"]).slice(0, -40), 0.9, "not a readable"],
])("a feed that answers %j is named and left alone, and the rest arrive", async (answer, hours, words) => {
  for (const name of ["bad", "good"]) await follow(name, rssOf(name, []));
  site.publish("/bad", answer);
  site.publish("/good", rssOf("good", ["fine"]));
  wait(1);
  const summary = expect.stringMatching(new RegExp(`• fine.*Cannot read bad\\..*${words}`, "s"));
  expect(await haru.run("news")).toMatchObject({ status: "ok", summary });
  site.publish("/bad", rssOf("bad", ["back"]));
  wait(hours);
  expect((await haru.run("news")).data).toMatchObject({ items: [], failed: ["bad"] });
  wait(0.2);
  expect(await titles()).toEqual(answer.status === 410 ? [] : ["back"]);
});

test("a feed's own wish for a longer rest is kept, and a dropped connection is tried again", async () => {
  await follow("a", { body: rssOf("a", []), headers: { "cache-control": "max-age=10800" } });
  site.publish("/a", rssOf("a", ["late"]));
  wait(2);
  expect(await titles()).toEqual([]);
  wait(1);
  site.faults.push("cut");
  expect(await titles()).toEqual(["late"]);
});

test("a secret address is in the credentials alone", async () => {
  const token = "s3cret0123456789abcdef";
  const document = rss(`<title>For ${token}</title><link>one</link>`, "<title>B</title><link>#b</link>");
  await connect(site.publish(`/${token}/feed?key=hush`, document).replace("//", "//me:hush@"));
  const outcomes = [await haru.run("news"), await haru.run("news-feeds")];
  wait(1);
  site.faults.push({ status: 404 });
  outcomes.push(await haru.run("news"), await connector.check(haru, haru.signal));
  const files = ["settings.json", "skills/news/data/state.json"].map((name) => scratch.read(`~/.haru/${name}`));
  expect(outcomes[0].data.items).toHaveLength(2);
  expect(JSON.stringify([outcomes, files])).not.toMatch(/s3cret|hush/);
  expect(await haru.say("news-remove", { feed: "FEED" })).toContain("Removed feed. It was the last one");
  expect(scratch.read("~/.haru/credentials.json")).not.toContain(token);
});

test.each([
  ["/f?auth=abc123", "https://news.example/1?t=abc123", false],
  ["/aB3x-Yz9Q_kLm-N0pQr/f", "1", false],
  ["/123e4567-e89b-12d3-a456-426614174000/f", "1", false],
  ["/octo/MyLongProjectName-2027/releases.atom", "releases/1", true],
])("in the feed %s, the link %s is shown: %s", async (path, link, isShown) => {
  await connect(site.publish(path, rss(`<link>${link}</link>`)));
  expect((await items()).map((item) => item.link !== null)).toEqual([isShown]);
});

test("a feed is found from its site's page and added once, and one without its address says what to do", async () => {
  const address = site.publish("/rss", rssOf("Blog", ["post"]));
  const page = site.publish("/", '<!doctype html><link rel="alternate" type="application/rss+xml" href="rss">');
  expect(await haru.say("news-add", { address: page, name: "블로그" })).toBe("Added 블로그: Blog");
  for (const each of [address, page]) expect(await haru.say("news-add", { address: each })).toContain("already there");
  expect(await haru.say("news-add", { address: `${site.url}/x`, name: "블로그" })).toContain("Another feed is named");
  expect(await haru.say("news-add", { address: "file:///feed.xml" })).toContain("not an http");
  await saveConnection(haru.haruHome, "news", { account: "restored", config: {}, secrets: {} });
  expect(await haru.say("news")).toMatch(/• post.*Run haru connect news restored\./s);
  expect(await haru.say("news-remove", { feed: "other" })).toContain("The names are: 블로그, restored");
});
