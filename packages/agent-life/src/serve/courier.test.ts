import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SendError } from "../channels/types.ts";
import { DAY_MS } from "../dates/calendar.ts";
import { sayIn } from "../locale.ts";
import { untoldIn } from "./chats.ts";
import { Courier } from "./courier.ts";
import { deliveryState, enqueue, post } from "./outbox.ts";
import { Store } from "./store.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** The network: each send meets the next fault, and a word is a piece. */
function channelOf(name, faults = []) {
  const arrived = [];
  return {
    name,
    arrived,
    ownerChat: async () => "owner",
    split: (text) => (text.includes("/again") ? ["(alert)"] : text.split(" ")),
    async send(_, { text }) {
      const fault = faults.shift();
      if (fault !== "unsent" && fault !== "refused") arrived.push(text);
      if (fault === "death") await new Promise(() => {});
      if (fault) throw new SendError(fault, fault);
      return "1";
    },
  };
}

function startCourier(haruHome, ...channels) {
  const store = new Store(haruHome);
  const courier = new Courier({
    ...{ haruHome, store, env: { PATH: "/nowhere" }, say: sayIn("en"), log() {} },
    channels: new Map(channels.map((channel) => [channel.name, channel])),
    send: (letter) => enqueue(store, letter) && courier.wake(),
  });
  courier.wake();
  return store;
}

const letter = (key, text, channel) => ({ key, text, channel, format: "plain", hasOutsideText: true });

test("through any faults and crashes, each piece arrives once and in order, and doubt is told", async () => {
  const faults = fc.array(fc.constantFrom(undefined, "unsent", "unknown", "death"), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(faults, async (given) => {
      using scratch = createScratch();
      const channel = channelOf("telegram", [...given]);
      post(scratch.home, letter("one", "a b c"));
      post(scratch.home, letter("two", "d"));
      for (let starts = given.filter((fault) => fault === "death").length; starts >= 0; starts--) {
        using _store = startCourier(scratch.home, channel);
        await vi.runAllTimersAsync();
      }
      expect(channel.arrived.filter((text) => text !== "(alert)")).toEqual(["a", "b", "c", "d"]);
      const outcomes = given.filter((fault) => fault !== "unsent");
      const isInDoubt = outcomes.slice(0, 3).some(Boolean);
      expect(deliveryState(scratch.home, "one").status).toBe(isInDoubt ? "unknown" : "sent");
      expect(channel.arrived.includes("(alert)")).toBe(outcomes.slice(0, 4).some(Boolean));
    }),
    { seed: 7, numRuns: 12 },
  );
});

test("a channel that is down is tried ever more seldom, holds up no other, and is given up in the end", async () => {
  using scratch = createScratch();
  const faults = Array(20).fill("unsent");
  const [telegram, discord] = [channelOf("telegram", faults), channelOf("discord")];
  post(scratch.home, letter("one", "a"));
  post(scratch.home, letter("two", "b", "Discord"));
  using store = startCourier(scratch.home, telegram, discord);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(20 - faults.length).toBe(6);
  expect(discord.arrived).toEqual(["b"]);
  expect(deliveryState(scratch.home, "one")).toEqual({ status: "waiting", channel: "telegram", detail: "unsent" });

  vi.setSystemTime(Date.now() + 4 * DAY_MS);
  await vi.runAllTimersAsync();
  expect(deliveryState(scratch.home, "one")).toEqual({ status: "sent", channel: "discord" });
  expect(untoldIn(store, { channel: "discord", chat: "owner" })).toMatchObject([{ text: "a", hasOutsideText: 1 }]);
});

test("a letter for one channel is never sent on another", async () => {
  using scratch = createScratch();
  const [telegram, discord] = [channelOf("telegram"), channelOf("discord", ["refused"])];
  post(scratch.home, letter("one", "private", "discord"));
  using _store = startCourier(scratch.home, telegram, discord);
  await vi.runAllTimersAsync();
  expect(deliveryState(scratch.home, "one").status).toBe("failed");
  expect(telegram.arrived).toEqual(["(alert)"]);
});
