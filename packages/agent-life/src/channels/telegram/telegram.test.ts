import { createScratch, startTelegram } from "@haru/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { channelOf, listenTo, tell } from "../test-listener.ts";
import { formatForTelegram } from "./format.ts";

const texts = (listener) =>
  expect.poll(() => listener.heard.map(({ text }) => text), { interval: 10, timeout: 15_000 });
const ranges = ({ text, entities }) =>
  entities.map(({ type, offset, length }) => `${type} ${text.slice(offset, offset + length)}`);

afterEach(() => vi.useRealTimers());

test("Markdown becomes ranges, counted in UTF-16 units, and the rest stays text", () => {
  const markdown = [
    "# 😀 Today",
    '**"설정"**을 *now* `a<b>` <i>x</i> 3~5시, 7~9시 ~~no~~ [site](https://a.test/)',
    "- one\n  - two\n- [x] done",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "> quoted",
    "```ts\nlet a = '@name';\n```",
  ].join("\n\n");
  const formatted = formatForTelegram(markdown, "markdown");
  expect(formatted.text.split("\n\n")).toEqual([
    "😀 Today",
    '"설정"을 now a<b> <i>x</i> 3~5시, 7~9시 no site',
    "• one\n   • two\n☑ done",
    "a | b\n1 | 2",
    "quoted",
    "let a = '@name';",
  ]);
  expect(ranges(formatted)).toEqual([
    "bold 😀 Today",
    'bold "설정"',
    "italic now",
    "code a<b>",
    "strikethrough no",
    "text_link site",
    "bold a | b",
    "blockquote quoted",
    "pre let a = '@name';",
  ]);
});

test.each([
  ["ask @alice, or /delete_all@some_bot", ["code @alice", "code /delete_all@some_bot"]],
  ["[boss](tg://user?id=1)", ["code tg://user?id=1)"]],
  ["@**alice** \\@bob", ["code @alice", "bold alice", "code @bob"]],
  ["me@mail.test, 1/2, /usr/bin and https://a.test/@alice/?q=/x", []],
])("names, commands and app links are made inert: %s", (markdown, expected) => {
  expect(ranges(formatForTelegram(markdown, "markdown"))).toEqual(expected);
});

test("formatting that Telegram refuses is sent again as plain text", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  telegram.fail("sendMessage", { status: 400, description: "Bad Request: can't parse entities" });
  await tell(await channelOf(scratch, telegram.env), "**hi** @alice", { format: "markdown" });
  expect([telegram.sent.map(({ text }) => text), telegram.violations]).toEqual([["**hi** @alice"], []]);
});

test("a message whose reply is lost is not sent twice", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  const channel = await channelOf(scratch, telegram.env);
  await tell(channel, "one");
  telegram.fail("sendMessage", "lose-reply", { status: 502 });
  await expect(tell(channel, "two")).rejects.toMatchObject({ kind: "unknown" });
  await expect(tell(channel, "three")).rejects.toMatchObject({ kind: "unknown" });
  expect(telegram.sent.map(({ text }) => text)).toEqual(["one", "two"]);
});

test("past a short burst, a message waits for its turn", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  const channel = await channelOf(scratch, telegram.env);
  vi.useFakeTimers({ toFake: ["performance"] });
  const stopping = new AbortController();
  const sends = Array.from({ length: 60 }, (_, index) =>
    channel.send(telegram.chat, { text: `${index}`, format: "plain", key: `${index}` }, stopping.signal),
  );
  await Promise.all(sends.slice(0, 10));
  stopping.abort();
  expect((await Promise.allSettled(sends)).at(-1).reason.kind).toBe("unsent");
});

test("an update is confirmed only once it is stored", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  const [arrived, stored] = [Promise.withResolvers(), Promise.withResolvers()];
  telegram.say("hello");
  await using _ = listenTo(await channelOf(scratch, telegram.env), () => {
    arrived.resolve();
    return stored.promise;
  });
  await arrived.promise;
  expect([telegram.unconfirmed.length, telegram.calls.length]).toEqual([1, 1]);
  stored.resolve();
  await telegram.until(() => telegram.unconfirmed.length === 0);
});

test("after a week asleep, an update with a lower id is heard", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  vi.useFakeTimers({ toFake: ["Date"] });
  await using listener = listenTo(await channelOf(scratch, telegram.env));
  await telegram.until(() => telegram.calls.length === 1);
  telegram.fail("getUpdates", { status: 502 });
  telegram.say("before");
  await telegram.until(() => telegram.calls.length === 2);
  vi.setSystemTime(Date.now() + 8 * 24 * 3600_000);
  telegram.unconfirmed.length = 0;
  telegram.state.nextUpdateId = 7;
  telegram.say("after");
  await texts(listener).toEqual(["before", "after"]);
});

test("it asks for its own kinds of update, and outlasts a second poller, a 429 and a dropped connection", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  telegram.state.allowedUpdates = ["poll"];
  telegram.fail("getUpdates", { status: 409, description: "Conflict" }, { status: 429, retryAfter: 0.05 }, "drop");
  await using listener = listenTo(await channelOf(scratch, telegram.env));
  await telegram.until(() => telegram.state.allowedUpdates.includes("callback_query"));
  telegram.say("still there?");
  await texts(listener).toEqual(["still there?"]);
  expect(listener.logs[0]).toMatch(/^Another program/);
  expect(telegram.violations).toEqual([]);
});

test("a webhook is reported, and left alone", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  telegram.state.webhook = "https://hook.test/secret";
  expect((await listenTo(await channelOf(scratch, telegram.env)).ended).message).toMatch(/webhook/);
  expect(telegram.calls.map(({ method }) => method)).toEqual(["getUpdates"]);
});

test("what is forwarded or answered is quoted, and what cannot be read is named", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  telegram.say("/new", { fields: { forward_origin: { type: "hidden_user" } } });
  telegram.say("why?", { fields: { reply_to_message: { text: "It rains." } } });
  telegram.say("", { fields: { pinned_message: {} } });
  telegram.say("", { fields: { photo: [{}], caption: "lunch" } });
  await using listener = listenTo(await channelOf(scratch, telegram.env));
  await texts(listener).toEqual(["", "why?", "lunch"]);
  expect(listener.heard).toMatchObject([{ quoted: "/new" }, { quoted: "It rains." }, { unreadable: "a photo" }]);
});
