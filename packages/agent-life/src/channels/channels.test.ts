import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { createScratch, startDiscord, startTelegram } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { saveConnection } from "../connections/store.ts";
import { openChannels } from "./open.ts";
import { channelOf, homeOf, listenTo, tell } from "./test-listener.ts";

const STRANGER = "666000000000";
const BUTTONS = [
  { label: "Yes", data: "yes" },
  { label: "Late", data: "old" },
];
const texts = (listener) =>
  expect.poll(() => listener.heard.map(({ text }) => text), { interval: 10, timeout: 15_000 });
const isListening = (service) => service.until(() => service.isPolled ?? service.gateway.isConnected);

describe.each([
  ["TELEGRAM", startTelegram],
  ["DISCORD", startDiscord],
])("%s", (prefix, start) => {
  test("hears only a paired user in a private chat, and neither answers nor stores anybody else", async () => {
    await using service = await start();
    using scratch = createScratch();
    await using listener = listenTo(await channelOf(scratch, service.env));
    await isListening(service);
    service.say("let me in", { from: STRANGER });
    service.say("said in a group", { isGroup: true });
    service.say("pair-12345678");
    service.say("안녕 👋");
    await texts(listener).toEqual(["안녕 👋"]);
    await listener.stop();

    expect(listener.heard[0].chat).toBe(service.chat);
    expect([service.sent, service.violations]).toEqual([[], []]);
    const files = readdirSync(scratch.home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8"));
    expect([...stored, ...listener.logs].join()).not.toMatch(/let me in|666000|666001/);
  });

  test("takes presses from paired users alone, says when a button has expired, and removes buttons", async () => {
    await using service = await start();
    using scratch = createScratch({ "~/.haru/settings.json": '{"language": "ko"}' });
    const channel = await channelOf(scratch, service.env);
    await using listener = listenTo(channel);
    await isListening(service);
    await tell(channel, "Send it?", { buttons: BUTTONS });
    const question = await service.next();
    service.press(question, "Yes", { from: STRANGER });
    service.press(question, "Yes", { isGroup: true });
    service.press(question, "Yes");
    service.press(question, "Late");
    // Telegram's buttons spin until they are answered, whoever pressed them.
    await service.until(() => service.answers.length === (prefix === "TELEGRAM" ? 4 : 2));

    expect(listener.presses).toEqual([`${service.chat} yes`, `${service.chat} old`]);
    expect(service.answers.filter(Boolean)).toEqual(["만료된 버튼입니다."]);
    await channel.removeButtons(service.chat, question.id);
    await channel.removeButtons(service.chat, question.id);
    await channel.showTyping(service.chat);
    expect([question.buttons, service.violations]).toEqual([[], []]);
  });

  test("a message that could not be stored comes again, before those after it", async () => {
    await using service = await start();
    using scratch = createScratch();
    const failures = ["two"];
    await using listener = listenTo(await channelOf(scratch, service.env), async ({ text }) => {
      if (text === failures[0] && failures.pop()) throw new Error("The disk is full.");
    });
    await isListening(service);
    for (const text of ["one", "two", "three"]) service.say(text);
    await texts(listener).toEqual(["one", "two", "three"]);
    expect(listener.logs[0]).toBe("The disk is full. Trying again.");
  });

  test("a message that a stop cut off keeps its id, and one sent meanwhile is heard too", async () => {
    await using service = await start();
    using scratch = createScratch();
    const arrived = Promise.withResolvers();
    await using first = listenTo(await channelOf(scratch, service.env), async ({ id }) => {
      arrived.resolve(id);
      void first.stop();
      throw new Error("Killed.");
    });
    await isListening(service);
    service.say("cut off");
    await first.ended;
    service.say("meanwhile");

    await using second = listenTo(await channelOf(scratch, service.env));
    await texts(second).toEqual(["cut off", "meanwhile"]);
    expect(second.heard[0].id).toBe(await arrived.promise);
  });

  test("plain text arrives exactly, and a long reply whole", async () => {
    await using service = await start();
    using scratch = createScratch();
    const channel = await channelOf(scratch, service.env);
    const plain = "# *a* _b_ <b>&amp; `c` \\ ||d||\n- @everyone <@1> /new tg://user?id=1 [e](f) https://a.test/x_y_z.";
    await tell(channel, plain);
    expect((await service.next()).text).toBe(plain);

    const lines = Array.from({ length: 260 }, (_, index) => `snake_case_${index} @name${index} 가나다 👨‍👩‍👧`);
    await tell(channel, lines.join("\n"), { format: "markdown" });
    expect(service.sent.slice(1).flatMap(({ text }) => text.split("\n"))).toEqual(lines);
    expect(service.violations).toEqual([]);
  });

  test("waits as long as a 429 says, and gives up at once if that is very long", async () => {
    await using service = await start();
    using scratch = createScratch();
    const channel = await channelOf(scratch, service.env);
    service.fail("sendMessage", { status: 429, retryAfter: 0.25 });
    await tell(channel, "one");
    service.fail("sendMessage", { status: 429, retryAfter: 3600 });
    await expect(tell(channel, "two")).rejects.toMatchObject({ kind: "unsent" });
    await expect(tell(channel, "two")).rejects.toMatchObject({ kind: "unsent" });
    expect([service.sent.map(({ text }) => text), service.violations]).toEqual([["one"], []]);
  });

  test("a refusal is told from a service that is down, and no error holds the token", async () => {
    const service = await start();
    using scratch = createScratch();
    const channel = await channelOf(scratch, service.env);
    service.fail("sendMessage", { status: 403, description: "Forbidden" });
    const blocked = await tell(channel, "hi").catch((error) => error);
    await service[Symbol.asyncDispose]();
    const down = await tell(await channelOf(scratch, service.env), "hi").catch((error) => error);
    await using listener = listenTo(channel);
    await expect.poll(() => listener.logs, { timeout: 15_000 }).toEqual([expect.stringContaining("cannot be reached")]);

    expect(blocked.kind).toBe("refused");
    expect(down.kind).not.toBe("refused");
    await expect(tell(channel, "hi")).rejects.toMatchObject({ kind: "unsent" });
    expect(inspect([blocked, down, listener.logs], { depth: 9, showHidden: true })).not.toContain("not-a-real-token");
  });

  test("a bad token ends the listening after one call", async () => {
    await using service = await start();
    using scratch = createScratch();
    const channel = await channelOf(scratch, { ...service.env, [`${prefix}_BOT_TOKEN`]: "1:wrong" });
    expect((await listenTo(channel).ended).message).toMatch(/does not accept the bot's token: run haru connect/);
    expect(service.calls).toHaveLength(1);
  });

  test.each([
    ["", /Nobody is paired/],
    ["@alice", /ALLOWED_USER_IDS must be numeric/],
    ["*", /ALLOWED_USER_IDS must be numeric/],
  ])("with %j as the paired users, the service is never called", async (ids, reason) => {
    await using service = await start();
    using scratch = createScratch();
    const channel = await channelOf(scratch, { ...service.env, [`${prefix}_ALLOWED_USER_IDS`]: ids });
    expect((await listenTo(channel).ended).message).toMatch(reason);
    await expect(tell(channel, "hi")).rejects.toMatchObject({ kind: "refused" });
    expect(service.calls).toEqual([]);
  });
});

test("channels come from settings or the environment, and one that is broken stops no other", async () => {
  await using telegram = await startTelegram();
  await using discord = await startDiscord();
  using scratch = createScratch();
  expect(await openChannels(homeOf(scratch, { TELEGRAM_BOT_TOKEN: " " }))).toEqual([]);

  const { haruHome } = homeOf(scratch, {});
  const config = { allowedUserIds: [Number(telegram.userId)], apiRoot: `${telegram.url}/` };
  await saveConnection(haruHome, "telegram", { config, secrets: {} });
  const [restored, other] = await openChannels(homeOf(scratch, discord.env));
  await expect(tell(restored, "hi")).rejects.toThrow("Telegram has no bot token here: run haru connect telegram.");
  await tell(other, "by Discord");
  await tell(await channelOf(scratch, { TELEGRAM_BOT_TOKEN: `${telegram.token}\r\n` }), "by Telegram");
  expect([discord.sent[0].text, telegram.sent[0].text]).toEqual(["by Discord", "by Telegram"]);
});

test("an id that JSON has rounded is refused", async () => {
  const settings = '{"connections": {"discord": {"allowedUserIds": [900000000000000001]}}}';
  await using discord = await startDiscord();
  using scratch = createScratch({ "~/.haru/settings.json": settings });
  const channel = await channelOf(scratch, { ...discord.env, DISCORD_ALLOWED_USER_IDS: "" });
  await expect(tell(channel, "hi")).rejects.toThrow(/allowedUserIds.0: must be a numeric user id, in quotes/);
});
