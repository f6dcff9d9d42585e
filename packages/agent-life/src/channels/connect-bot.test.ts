import { existsSync } from "node:fs";
import { createScratch, scriptedDialog, startDiscord, startTelegram } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { claimService } from "../serve/status.ts";
import { connector as discordConnector } from "./discord/connector.ts";
import { connector as telegramConnector } from "./telegram/connector.ts";
import { channelOf, homeOf, listenTo } from "./test-listener.ts";

const { signal } = new AbortController();
const OTHER = "777000000000";
const SETTINGS = "~/.haru/settings.json";
const texts = (listener) =>
  expect.poll(() => listener.heard.map(({ text }) => text), { interval: 10, timeout: 15_000 });
const rootOf = ({ env }) => Object.fromEntries(Object.entries(env).filter(([name]) => name.endsWith("_API_ROOT")));
const pairedIn = (scratch) => Object.values(JSON.parse(scratch.read(SETTINGS)).connections)[0].allowedUserIds;

/** An answer that types nothing, and sends the code from a phone instead. */
function sendsCode(service, from = service.userId) {
  return async (said) => {
    const [code] = /pair-\d{8}/.exec(said);
    await service.until(() => service.gateway?.isConnected ?? true);
    service.say("pair-00000000", { from: "666" });
    service.say(code, { from: "666", isGroup: true });
    service.say(code, { from });
    return new Promise(() => {});
  };
}

describe.each([
  ["telegram", startTelegram, telegramConnector],
  ["discord", startDiscord, discordConnector],
])("%s", (name, start, connector) => {
  test("pairs with whoever sends the code in private, says hello, and then needs no variable", async () => {
    await using service = await start();
    using scratch = createScratch();
    const dialog = scriptedDialog([service.token, sendsCode(service)]);
    await connector.connect(dialog, homeOf(scratch, rootOf(service)), undefined, signal);

    expect(pairedIn(scratch)).toEqual([service.userId]);
    expect(service.sent).toMatchObject([{ chat: service.chat, text: expect.stringContaining("Hello") }]);
    expect(dialog.secretQuestions).toEqual(["Bot token"]);
    expect(dialog.said.join()).toContain("sleeping laptop");
    expect(dialog.said.join() + scratch.read(SETTINGS)).not.toContain(service.token);
    expect(await connector.check(homeOf(scratch, {}), signal)).toMatchObject([{ verdict: "ok" }]);

    service.say("before the service starts");
    await using listener = listenTo(await channelOf(scratch, {}));
    await texts(listener).toEqual(["before the service starts"]);
    expect(service.violations).toEqual([]);
  });

  test("takes a typed id, but not a name", async () => {
    await using service = await start();
    using scratch = createScratch();
    const dialog = scriptedDialog([service.token, "@alice", service.userId]);
    await connector.connect(dialog, homeOf(scratch, rootOf(service)), undefined, signal);
    expect(pairedIn(scratch)).toEqual([service.userId]);
  });

  test("saves nothing for a wrong token, or a user whom the hello does not reach", async () => {
    await using service = await start();
    using scratch = createScratch();
    const connect = (...answers) =>
      connector.connect(scriptedDialog(answers), homeOf(scratch, rootOf(service)), undefined, signal);
    await expect(connect("1:wrong")).rejects.toThrow("does not accept that token");
    await expect(connect("a/b c")).rejects.toThrow("not a bot token");
    await expect(connect(service.token, "12345", false)).rejects.toThrow("cannot write to that user");
    expect([SETTINGS, "~/.haru/credentials.json"].filter((file) => existsSync(scratch.path(file)))).toEqual([]);
  });

  test("check says what is wrong", async () => {
    await using service = await start();
    using scratch = createScratch();
    const check = (part, value) =>
      connector.check(homeOf(scratch, { ...service.env, [`${name.toUpperCase()}_${part}`]: value }), signal);
    const failed = (text) => [{ verdict: "failed", text: expect.stringContaining(text) }];
    expect(await check("BOT_TOKEN", "")).toEqual([]);
    expect(await check("BOT_TOKEN", "1:wrong")).toEqual(failed(`run haru connect ${name}`));
    expect(await check("ALLOWED_USER_IDS", "")).toEqual(failed("Nobody is paired"));
    expect(await check("API_ROOT", "localhost:1")).toEqual(failed("http or https"));
  });
});

test("a webhook is reported, and removed only with a yes", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  const home = homeOf(scratch, telegram.env);
  telegram.state.webhook = "https://hook.test/secret";
  const [finding] = await telegramConnector.check(home, signal);
  expect([finding.verdict, /webhook/.test(finding.text), /secret/.test(finding.text)]).toEqual(["failed", true, false]);
  await expect(telegramConnector.connect(scriptedDialog([true, false]), home, undefined, signal)).rejects.toThrow();
  expect(telegram.state.webhook).not.toBe("");
  await telegramConnector.connect(scriptedDialog([true, true, "keep"]), home, undefined, signal);
  expect(telegram.state.webhook).toBe("");
});

test("pairing a second user leaves the first one's waiting message", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch();
  telegram.say("waiting");
  const later = async (said) => {
    await telegram.until(() => telegram.calls.filter(({ method }) => method === "getUpdates").length > 1);
    return sendsCode(telegram, OTHER)(said);
  };
  const dialog = scriptedDialog([true, "add", later]);
  await telegramConnector.connect(dialog, homeOf(scratch, telegram.env), undefined, signal);
  expect(pairedIn(scratch)).toEqual([telegram.userId, OTHER]);
  expect(dialog.said.join()).toContain("TELEGRAM_ALLOWED_USER_IDS is set, and wins");
  await using listener = listenTo(await channelOf(scratch, {}));
  await texts(listener).toEqual(["waiting"]);
});

test("while haru serve polls, it hands over the code, and connect takes no updates from it", async () => {
  await using telegram = await startTelegram();
  using scratch = createScratch({ "~/.haru/serve/.keep": "" });
  const home = homeOf(scratch, telegram.env);
  using _ = await claimService(home.haruHome);
  await using listener = listenTo(await channelOf(scratch, telegram.env));
  const dialog = scriptedDialog([true, "replace", sendsCode(telegram, OTHER)]);
  await telegramConnector.connect(dialog, home, undefined, signal);
  expect(pairedIn(scratch)).toEqual([OTHER]);
  // A second poller would have shown in the log.
  expect([listener.heard, listener.logs]).toEqual([[], []]);
  expect(existsSync(scratch.path("~/.haru/channels/telegram-pairing.json"))).toBe(false);
});
