import { createScratch, createServeWorld, runHaru } from "@haru/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { DAY_MS } from "../dates/calendar.ts";
import { filesWith } from "../memory/test-memory.ts";
import { receive } from "./inbox.ts";
import { deliveryState, post } from "./outbox.ts";
import { servingNow } from "./status.ts";
import { Store } from "./store.ts";

const news = (key, text, channel) => ({ key, text, channel, format: "plain", hasOutsideText: false });

test("/forget in a chat reaches what was delivered, failed, logged or still waits", async () => {
  await using world = await createServeWorld([{ text: "noted" }]);
  const { haruHome, scratch, telegram } = world;
  post(haruHome, news("told", "Call Zanzibar"));
  post(haruHome, news("kept", "Buy milk"));
  post(haruHome, news("failed", "Pay ZANZIBAR", "discord"));
  post(haruHome, news("logged", "Trip\n\nto Zanzibar", "desktop"));
  post(haruHome, news("other", "Water the fern", "desktop"));
  {
    using store = new Store(haruHome);
    receive(store, "discord", { id: "1", chat: "1", text: "see this", quoted: "Zanzibar's number" });
  }
  const serve = await world.start({ ...world.env, PATH: "/nowhere" });
  await Promise.all(["kept: sent", "other: written", "gave up on failed"].map(serve.logged));

  telegram.say("/forget zanzibar");
  const question = await telegram.next(/Forget|Nothing/);
  expect(question.text).toContain("Forget 4 items");
  telegram.press(question, /Forget them/);
  expect((await telegram.next("Forgot 4 items")).text).not.toContain("hold it too");
  expect(filesWith(scratch.path("~/.haru/serve"), "zanzibar")).toEqual([]);
  expect(scratch.read("~/.haru/serve/messages.log")).toMatch(/^[^\n]+\nWater the fern\n\n$/);
  await world.say("and?", "noted");
  expect(world.model.requests[0].text).toContain("Buy milk");
  // Looking through the home opens the lock's file, which would cost the process that holds it its lock.
  expect(await servingNow(haruHome)).toMatchObject({ pid: serve.child.pid });
});

test("a forgotten message that was waiting is never sent", async () => {
  using scratch = createScratch();
  post(scratch.path("~/.haru"), news("a", "Call Zanzibar"));
  expect((await runHaru(scratch, ["memory", "forget", "zanzibar", "--yes"])).stdout).toContain("Forgot 1 item");
  expect(deliveryState(scratch.path("~/.haru"), "a")).toMatchObject({ status: "failed", detail: "It was forgotten." });
});

test("no text is kept for good", async () => {
  const { logMessage } = await import("./message-log.ts");
  const { prune } = await import("./retention.ts");
  using scratch = createScratch();
  using store = new Store(scratch.home);
  receive(store, "discord", { id: "1", chat: "1", text: "never answered" });
  logMessage(store, "long ago");
  vi.setSystemTime(Date.now() + 31 * DAY_MS);
  onTestFinished(() => vi.useRealTimers());
  logMessage(store, "today");
  prune(store);
  const holding = (text) => filesWith(scratch.home, text).length;
  expect(["never answered", "long ago", "today"].map(holding)).toEqual([0, 0, 1]);
});
