import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { inEachMode, testJudge } from "./test-judge.ts";
import { isPrivateHost } from "./web-judge.ts";

const tool = (name) => ({ name, tier: "read", isOutward: true });
const words = (text) => text.trim().split(/\s+/);

test.each(
  words(`localhost LOCALHOST. app.localhost printer.local db.internal intranet 127.0.0.1 127.1 2130706433 0x7f.1
    017700000001 ①②⑦.0.0.1 0 10.9.8.7 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.9 100.64.0.1 100.127.255.255
    224.0.0.1 255.255.255.255 [::1] [::] [fe80::1] [fd12::1] [fc00::] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1]
    [64:ff9b::192.168.0.1] [2002:7f00:1::] [2002:a00::] [2001::1]`),
)("%s is private", (host) => {
  expect(isPrivateHost(new URL(`http://${host}/`).hostname)).toBe(true);
});

test.each(
  words(`example.com localhost.example.com 10.example.com 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0
    203.0.113.7 [2001:db8::1] [::ffff:203.0.113.7] [64:ff9b::203.0.113.7]`),
)("%s is public", (host) => {
  expect(isPrivateHost(new URL(`http://${host}/`).hostname)).toBe(false);
});

test("a resolver's spellings are understood", () => {
  expect(["::ffff:127.0.0.1", "fe80::1%eth0", "2001:DB8:0::1"].map(isPrivateHost)).toEqual([true, true, false]);
});

const ASKS = "ask ask ask ask allow";
const FREE = "allow allow allow allow allow";

test.each([
  [[], { url: "https://a.test/" }, ASKS],
  [["WebFetch"], { url: "https://a.test/" }, FREE],
  [["WebFetch(domain:한국.test)"], { url: "https://한국.test/" }, FREE],
  [["WebFetch(domain:*.한국.test)"], { url: "https://a.한국.test/" }, FREE],
  [["WebFetch"], { url: "http://0x7f.1/" }, ASKS],
  [["WebFetch(domain:*)"], { url: "http://localhost:3000/" }, ASKS],
  [["WebFetch(domain:10.*.*.*)"], { url: "http://10.0.0.1/" }, ASKS],
  [["WebFetch(domain:localhost)"], { url: "http://localhost:3000/" }, FREE],
  [["WebFetch(domain:[0::1])"], { url: "http://[::1]/" }, FREE],
  [["WebFetch(domain:*.a.test)"], { url: "http://x.a.test/", leads_to: "10.0.0.1" }, ASKS],
  [["WebFetch(domain:x.a.test)"], { url: "http://x.a.test/", leads_to: "10.0.0.1" }, FREE],
])("with %j, a fetch of %j", async (allow, input, expected) => {
  using scratch = createScratch();
  const judge = testJudge(scratch, { allow });
  expect(await inEachMode((given) => judge.call(tool("WebFetch"), { input }, given))).toBe(expected);
});

test.each([
  ["https://A.test./x?y", "WebFetch(domain:a.test)"],
  ["http://[::1]:80/", "WebFetch(domain:[::1])"],
  ["http://2130706433/", "WebFetch(domain:127.0.0.1)"],
])("always on %s saves %s, which as a deny stops it", async (url, rule) => {
  using scratch = createScratch();
  const judged = (rules) => testJudge(scratch, rules).call(tool("WebFetch"), { input: { url } });
  expect((await judged({})).always).toEqual([rule]);
  expect((await judged({ deny: [rule], allow: ["WebFetch"] })).verdict).toBe("deny");
});

test("after outside text a search is as free as before, and a fetch needs its host named", async () => {
  using scratch = createScratch();
  const judge = testJudge(scratch, { allow: ["WebSearch", "WebFetch", "WebFetch(domain:a.test)"] });
  const after = (name, input) =>
    inEachMode((given) => judge.call(tool(name), { input, subject: "s" }, { ...given, hasOutsideText: true }));
  expect(await after("WebSearch", { query: "s" })).toBe(FREE);
  expect(await after("WebFetch", { url: "https://a.test/" })).toBe(FREE);
  expect(await after("WebFetch", { url: "https://b.test/" })).toBe("ask ask ask ask ask");
});
