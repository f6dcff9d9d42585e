import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { createServeWorld, runHaru, startFakeClock } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import { saveConnection } from "../connections/store.ts";
import { createNotify } from "../programs/notify.ts";
import { markBegun, receive } from "./inbox.ts";
import { deliveryState, post } from "./outbox.ts";
import { servingNow } from "./status.ts";
import { Store } from "./store.ts";

const news = (key, text) => ({ key, text, format: "plain", hasOutsideText: false });
const childrenOf = (pid) =>
  (spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout.match(/\d+/g) ?? []).map(Number);
const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 20 });

describe("the process", () => {
  test("is one for each home, calls no model while idle, and stops cleanly", async () => {
    await using world = await createServeWorld();
    const first = await world.start();
    expect((await servingNow(world.haruHome)).pid).toBe(first.child.pid);
    const second = await runHaru(world.scratch, ["serve"], { env: world.env });
    expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining(`as process ${first.child.pid}`) });
    await first.stop("SIGKILL");
    expect(await servingNow(world.haruHome)).toBeUndefined();
    expect(await (await world.start()).stop()).toBe(0);
    expect(world.model.requests).toEqual([]);
    world.scratch.write({ "~/.haru/settings.json": "{ oops" });
    expect(await runHaru(world.scratch, ["serve"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("settings.json"),
    });
  });

  test("outlives the folder where it was started", async () => {
    await using world = await createServeWorld([{ text: "still here" }]);
    await world.start();
    rmSync(world.scratch.project, { recursive: true });
    expect(await world.say("hello")).toBe("still here");
  });

  test("keeps no message text or token in its log or its store", async () => {
    await using world = await createServeWorld([{ text: "violet answer" }]);
    const serve = await world.start();
    await world.say("orange question", "violet answer");
    await serve.logged("reply: sent");
    await serve.stop();
    for (const text of ["orange", "violet", world.telegram.token])
      expect(serve.log() + world.scratch.read("~/.haru/serve/state.db")).not.toContain(text);
    expect(statSync(world.scratch.path("~/.haru/serve/state.db")).mode & 0o777).toBe(0o600);
  });

  test("takes up a new connection, and outlives a broken part and broken settings", async () => {
    await using world = await createServeWorld([{ text: "still here" }]);
    const { telegram, haruHome, scratch } = world;
    await world.start(world.model.env);
    const config = { allowedUserIds: [telegram.userId], apiRoot: telegram.url };
    await saveConnection(haruHome, "telegram", { config, secrets: { token: telegram.token } });
    await world.say("/start", "/resume");
    await saveConnection(haruHome, "endpoint", { config: {}, secrets: {} });
    await telegram.next("endpoint: The endpoint has no token");
    const settings = scratch.read("~/.haru/settings.json");
    scratch.write({ "~/.haru/settings.json": "{ oops" });
    await telegram.next("goes on as it was set up before");
    scratch.write({ "~/.haru/settings.json": settings });
    await world.say("hello", "still here");
  });

  test("with no channel that works, writes to a private file", async () => {
    await using world = await createServeWorld();
    const serve = await world.start({ ...world.env, TELEGRAM_BOT_TOKEN: "1234567:revoked-token", PATH: "/nowhere" });
    post(world.haruHome, news("pills", "Take the pills"));
    await serve.logged("pills: written");
    expect(deliveryState(world.haruHome, "pills")).toMatchObject({ status: "sent", channel: "log" });
    expect(world.scratch.read("~/.haru/serve/messages.log")).toContain("Take the pills");
    await eventually(() => expect(world.scratch.read("~/.haru/serve/messages.log")).toContain("haru serve, telegram"));
    expect(serve.log()).not.toMatch(/Take the|revoked-token/);
  });
});

describe("after a crash", () => {
  test("of a turn's own process, the chat is told, and the service goes on", async () => {
    const command = "env > seen; touch made; while [ -e made ]; do sleep 0.05; done";
    await using world = await createServeWorld([{ calls: [{ name: "Bash", input: { command } }] }, { text: "alive" }]);
    const serve = await world.start();
    world.telegram.say("first");
    world.telegram.press(await world.telegram.next("Allow this?"), "Yes");
    await eventually(() => expect(existsSync(world.scratch.path("~/haru-chats/made"))).toBe(true));
    expect(world.scratch.read("~/haru-chats/seen")).not.toContain("NODE_CHANNEL");
    const [worker, ...others] = childrenOf(serve.child.pid);
    expect(others).toEqual([]);
    process.kill(worker, "SIGKILL");
    await world.telegram.next("cut off in the middle of “first”");
    await world.say("second", "alive");
    expect(childrenOf(serve.child.pid)).toEqual([]);
  });

  test("a turn that was cut is not run again, and what waited behind it is", async () => {
    await using world = await createServeWorld([{ after: new Promise(() => {}) }, { text: "second done" }]);
    const { telegram, model } = world;
    const serve = await world.start();
    telegram.say("first");
    telegram.say("second");
    const updates = [...telegram.unconfirmed];
    await eventually(() => expect([model.requests.length, telegram.unconfirmed.length]).toEqual([1, 0]));
    // The turn's process shares the service's stderr, so this also waits for that to end.
    await serve.stop("SIGKILL");
    telegram.unconfirmed.push(...updates);
    await world.start();
    expect((await telegram.next()).text).toContain("cut off in the middle of “first”");
    expect((await telegram.next()).text).toBe("second done");
    expect(await world.say("/stop")).toBe("Nothing is running.");
    expect(model.requests).toHaveLength(2);
  });

  test("a reply that only the timeline has is sent, and a stale message is not run", async () => {
    await using world = await createServeWorld([{ text: "it was ready" }]);
    const { stdout } = await runHaru(world.scratch, ["-p", "hi", "--output-format", "json"], { env: world.env });
    {
      using store = new Store(world.haruHome);
      const message = (id, text) => receive(store, "telegram", { id, chat: world.telegram.chat, text });
      markBegun(store, message("a", "hi"), JSON.parse(stdout).session_id, 0);
      store.run("UPDATE inbox SET time = 0 WHERE seq = ?", message("b", "buy it now").seq);
    }
    await world.start();
    expect((await world.telegram.next()).text).toBe("it was ready");
    expect((await world.telegram.next()).text).toBe("Not run, because it waited over a day: “buy it now”");
  });

  test("a clean stop says what it interrupted, and keeps what had not begun", async () => {
    await using world = await createServeWorld([{ after: new Promise(() => {}) }, { text: "second done" }]);
    const serve = await world.start();
    world.telegram.say("first");
    world.telegram.say("second");
    await eventually(() => expect(world.model.requests).toHaveLength(1));
    expect(await serve.stop()).toBe(0);
    await world.telegram.next("stopped in the middle of “first”");
    await world.start();
    await world.telegram.next("second done");
  });
});

describe("the outbox", () => {
  test("sends a key once, whenever it was posted", async () => {
    await using world = await createServeWorld();
    post(world.haruHome, news("a", "before the start"));
    expect(deliveryState(world.haruHome, "a").status).toBe("waiting");
    const serve = await world.start();
    await serve.logged("a: sent");
    post(world.haruHome, news("a", "again"));
    post(world.haruHome, news("b", "after it"));
    await serve.logged("b: sent");
    expect(world.telegram.sent.map(({ text }) => text)).toEqual(["before the start", "after it"]);
    expect(deliveryState(world.haruHome, "b")).toEqual({ status: "sent", channel: "telegram" });
  });

  test("does not repeat what may have arrived, until it is asked to", async () => {
    await using world = await createServeWorld();
    world.telegram.fail("sendMessage", "lose-reply");
    post(world.haruHome, news("a", "once"));
    await world.start();
    await world.telegram.next("once");
    expect((await world.telegram.next()).text).toContain("/again");
    expect(deliveryState(world.haruHome, "a").status).toBe("unknown");
    expect(await world.say("/again")).toBe("once");
  });

  test("reports a letter for a channel that is not there", async () => {
    await using world = await createServeWorld();
    post(world.haruHome, { ...news("a", "lost"), channel: "discord" });
    await world.start();
    expect((await world.telegram.next()).text).toContain("discord is not connected");
    expect(deliveryState(world.haruHome, "a").status).toBe("failed");
  });
});

test("the endpoint goes on with a chat's conversation, and nobody approves for it", async () => {
  const touch = { calls: [{ name: "Bash", input: { command: "touch made" } }] };
  await using world = await createServeWorld([{ text: "hello" }, touch, { text: "I may not." }]);
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  await saveConnection(world.haruHome, "endpoint", { config: { port }, secrets: { token: "a-token-for-tests" } });
  await (await world.start()).logged("endpoint: listening");
  const converse = async (content) => {
    const response = await fetch(`http://127.0.0.1:${port}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: "Bearer a-token-for-tests", "content-type": "application/json" },
      body: JSON.stringify({ model: "haru", messages: [{ role: "user", content }] }),
    });
    return (await response.json()).choices[0].message.content;
  };
  await world.say("from the phone", "hello");
  expect(await converse(`/resume ${world.timelines()[0][0].sessionId.slice(0, 8)}`)).toContain("from the phone");
  expect(await converse("make it")).toContain("I may not.");
  expect(existsSync(world.scratch.path("~/haru-chats/made"))).toBe(false);
  expect(world.timelines()[0].flatMap(({ channel }) => channel ?? [])).toEqual(["telegram", "endpoint"]);
  // Only the model's prose is Markdown.
  expect(await converse("/todo fix __init__.py ~~now~~")).toContain("fix __init__.py ~~now~~");
});

describe("a chat's conversation", () => {
  test("hears of a notification from another process, as outside text", async () => {
    await using world = await createServeWorld([{ text: "noted" }]);
    const notify = createNotify({ ...world.scratch.env, ...world.env });
    expect(await notify({ title: "Build", body: "*red*" })).toEqual({ ok: true, channel: "telegram" });
    expect(await notify({ body: "x", channel: "discord" })).toMatchObject({ ok: false });
    expect((await world.telegram.next()).text).toBe("Build\n*red*");
    await world.start();
    await world.say("why?", "noted");
    expect(world.model.requests[0].text).toContain("*red*");
    expect(world.timelines()[0]).toContainEqual(expect.objectContaining({ topic: "delivery", outsideText: true }));
  });

  test("begins anew with the morning's delivery, and after a long quiet", async () => {
    await using world = await createServeWorld((_, index) => ({ text: `reply ${index}` }));
    const clock = startFakeClock(world.scratch, new Date().toISOString());
    const later = (hours) => clock.set(new Date(clock.now() + hours * 3_600_000).toISOString());
    const serve = await world.start({ ...world.env, ...clock.env });
    const lastRequest = () => world.model.requests.at(-1).text;
    await world.say(`/project ${world.scratch.project}`);
    await world.say("first evening", "reply");
    later(6);
    await world.say("still evening", "reply");
    expect(lastRequest()).toContain("first evening");

    later(7);
    post(world.haruHome, news("briefing", "Dentist at ten"));
    await serve.logged("briefing: sent");
    await world.say("move it", "reply");
    expect(lastRequest()).toContain("Dentist at ten");
    expect(lastRequest()).not.toContain("first evening");
    expect(world.timelines()[0][0].cwd).toBe(world.scratch.path("~/haru-chats"));
    expect(existsSync(world.scratch.path("~/haru-chats"))).toBe(true);

    later(13);
    await world.say("next day", "This is a new conversation. /resume");
    await world.telegram.next("reply");
    expect(lastRequest()).not.toContain("Dentist");
  });
});
