import { statSync } from "node:fs";
import { createScratch, startDiscord } from "@haru/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { channelOf, listenTo, tell } from "../test-listener.ts";
import { formatForDiscord } from "./format.ts";
import { identifyDelay } from "./state.ts";

const STATE = "~/.haru/channels/discord.json";
const WAITING = { interval: 10, timeout: 15_000 };
const texts = (listener) => expect.poll(() => listener.heard.map(({ text }) => text), WAITING);

afterEach(() => vi.useRealTimers());

test.each([
  ['## Day\n\n**"설정"**을 _now_ ~~no~~', '**Day**\n\n**"설정"**을 *now* ~~no~~'],
  ["a_b_c ||spoiler|| <@1> @everyone", "a\\_b\\_c \\|\\|spoiler\\|\\| \\<@1> \\@everyone"],
  ["[site](https://a.test/) or https://a.test/x_y_z.", "[site](<https://a.test/>) or <https://a.test/x_y_z>."],
  ["[app](discord://x)", "app (discord://x)"],
  ["````md\n```\n````", "```md\n`\u200b`\u200b`\n```"],
  ["> one\n> two\n\n``a`b``", "> one\n> two\n\n`` a`b ``"],
])("Markdown: %j", (markdown, content) => {
  expect(formatForDiscord(markdown, "markdown")).toBe(content);
});

test("a message whose reply is lost is sent again and arrives once, even from another process", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  discord.fail("sendMessage", "lose-reply", { status: 502 });
  const key = "briefing/2027-01-01T07:30:00+09:00/1";
  await tell(await channelOf(scratch, discord.env), "once", { key });
  await tell(await channelOf(scratch, discord.env), "once", { key });
  expect([discord.sent.length, discord.violations]).toEqual([1, []]);
});

test("many buttons with long labels fit in rows", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  const buttons = Array.from({ length: 12 }, (_, index) => ({ label: "😀".repeat(60), data: `${index}` }));
  await tell(await channelOf(scratch, discord.env), "Which?", { buttons });
  expect([discord.sent[0].buttons.length, discord.violations]).toEqual([12, []]);
});

test("with no heartbeat ACK it closes so that it can resume, and resumes", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  const { gateway } = discord;
  Object.assign(gateway.state, { heartbeatMs: 50, acksHeartbeats: true });
  await using listener = listenTo(await channelOf(scratch, discord.env));
  await discord.until(() => gateway.isConnected && gateway.counts.heartbeats > 1);
  Object.assign(gateway.state, { heartbeatMs: 41_250, acksHeartbeats: false });
  await discord.until(() => gateway.closeCodes.length > 0);
  discord.say("in the gap");
  await texts(listener).toEqual(["in the gap"]);
  expect([gateway.closeCodes[0], gateway.counts.identifies, discord.violations]).toEqual([4200, 1, []]);
});

test("a cut connection is resumed, and a forgotten session started anew, with nothing lost or doubled", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  const { gateway } = discord;
  await using listener = listenTo(await channelOf(scratch, discord.env));
  await discord.until(() => discord.calls.some(({ method }) => method === "getMessages"));
  gateway.disconnect();
  discord.say("one");
  await texts(listener).toEqual(["one"]);
  expect(gateway.counts).toMatchObject({ identifies: 1, resumes: 1 });

  gateway.forgetSessions();
  gateway.disconnect(4000);
  discord.say("two");
  await texts(listener).toEqual(["one", "two"]);
  expect([gateway.counts.identifies, discord.violations]).toEqual([2, []]);
});

test.each([4004, 4010, 4011, 4012, 4013, 4014])("after close code %i it never reconnects", async (code) => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  discord.gateway.state.refuseWith = code;
  const error = await listenTo(await channelOf(scratch, discord.env)).ended;
  expect(error.message).toContain(code === 4004 ? "token" : `close code ${code}`);
  expect(discord.gateway.counts.identifies).toBe(1);
});

test("a crash loop is slowed across restarts", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  vi.useFakeTimers({ toFake: ["Date"] });
  discord.gateway.state.refuseWith = 4014;
  for (let start = 0; start < 3; start++) await listenTo(await channelOf(scratch, discord.env)).ended;
  await using fourth = listenTo(await channelOf(scratch, discord.env));
  await expect.poll(() => fourth.logs, WAITING).toEqual([expect.stringMatching(/^Waiting 5 s/)]);
  expect(await fourth.stop()).toBeUndefined();
  expect(discord.gateway.counts.identifies).toBe(3);
  expect(statSync(scratch.path(STATE)).mode & 0o777).toBe(0o600);
});

test("a day of crashing stays far below the limit, and a clock set back does not lock the bot out", () => {
  const times = [];
  for (let now = 0; now < 24 * 3600_000; now += identifyDelay(times, now) + 1) times.push(now);
  expect(times.length).toBeLessThan(300);
  expect(identifyDelay(times, 3600_000)).toBeLessThanOrEqual(300_000);
});

test("it does not use up the day's last sessions", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  discord.gateway.state.sessionsLeft = 3;
  await using listener = listenTo(await channelOf(scratch, discord.env));
  await expect.poll(() => listener.logs, WAITING).toEqual([expect.stringContaining("too often today")]);
  expect(discord.gateway.counts.identifies).toBe(0);
});

test("what was said while haru was down is read in order over several pages, but not from before or days ago", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  vi.useFakeTimers({ toFake: ["Date"] });
  discord.say("before haru ever listened");
  await using first = listenTo(await channelOf(scratch, discord.env));
  await discord.until(() => discord.gateway.isConnected);
  discord.say("live");
  await texts(first).toEqual(["live"]);
  await first.stop();

  discord.say("days ago");
  vi.setSystemTime(Date.now() + 3 * 24 * 3600_000);
  discord.say("one");
  for (let index = 0; index < 120; index++) discord.say("a bot's", { fields: { author: { id: "1", bot: true } } });
  discord.say("two");
  await using second = listenTo(await channelOf(scratch, discord.env));
  await texts(second).toEqual(["one", "two"]);
});

test("a press is answered while a message is still being stored", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  const channel = await channelOf(scratch, discord.env);
  const stored = Promise.withResolvers();
  await using listener = listenTo(channel, () => stored.promise);
  await discord.until(() => discord.gateway.isConnected);
  await tell(channel, "Sure?", { buttons: [{ label: "Yes", data: "yes" }] });
  discord.say("slow");
  discord.press(await discord.next(), "Yes");
  await discord.until(() => discord.answers.length === 1);
  expect(listener.heard).toEqual([]);
  stored.resolve();
});

test("a paired id that does not exist stops nobody else; forwards are quoted and files named", async () => {
  await using discord = await startDiscord();
  using scratch = createScratch();
  const env = { ...discord.env, DISCORD_ALLOWED_USER_IDS: `12345, ${discord.userId}` };
  await using listener = listenTo(await channelOf(scratch, env));
  await discord.until(() => discord.gateway.isConnected);
  discord.say("", { fields: { message_snapshots: [{ message: { content: "/new" } }] } });
  discord.say("a pin", { fields: { type: 6 } });
  discord.say("lunch", { fields: { attachments: [{ content_type: "image/png" }] } });
  await texts(listener).toEqual(["", "lunch"]);
  expect(listener.heard).toMatchObject([{ quoted: "/new" }, { unreadable: "a photo" }]);
  expect(listener.logs).toEqual([expect.stringContaining("no chat with the paired user 12345")]);
});
