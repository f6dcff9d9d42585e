import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { lastHandled, markHandled } from "../channels/discord/state.ts";
import { State } from "../schedules/state.ts";
import { chatState, saveChat } from "../serve/chats.ts";
import { markBegun, messagesThatAre, receive } from "../serve/inbox.ts";
import { deliveryState, post, waitingLetters } from "../serve/outbox.ts";
import { Store } from "../serve/store.ts";
import { dropBacklog, skipBacklog } from "./backlog.ts";

test("what the service had in hand is left to the old machine, as the service itself reads it", async () => {
  using scratch = createScratch();
  const home = { haruHome: scratch.path("~/.haru"), env: scratch.env };
  const { haruHome } = home;
  using store = new Store(haruHome);
  using state = new State(haruHome);
  const chat = { channel: "telegram", chat: "1" };
  receive(store, "telegram", { id: "1", chat: "1", text: "waiting" });
  markBegun(store, receive(store, "telegram", { id: "2", chat: "1", text: "begun" }), "session", 0);
  post(haruHome, { key: "k", text: "unsent", format: "plain", hasOutsideText: false });
  saveChat(store, chat, { session: null, project: "/old/app" });
  await markHandled(haruHome, "1", "7");
  state.run("INSERT INTO runs (key, job, started) VALUES ('r', 'report', 1)");

  await dropBacklog(haruHome, (path) => path.replace("/old", "/new"));
  expect([messagesThatAre(store, "waiting"), messagesThatAre(store, "begun"), waitingLetters(store)].flat()).toEqual(
    [],
  );
  expect(deliveryState(haruHome, "k").status).toBe("unknown");
  expect(chatState(store, chat).project).toBe("/new/app");
  expect(await lastHandled(haruHome, "1")).toBeUndefined();
  expect(await skipBacklog(home)).toContain("passed over");
  expect(state.runs("report", 1)).toMatchObject([{ status: "unknown" }]);
  expect(await skipBacklog(home)).toBeUndefined();

  const tablesIn = (each) =>
    each.all("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name");
  expect(
    [store, state].map((each) => tablesIn(each).map(({ name }) => name)),
    "If a new table holds work that is waiting, a restore must drop it too.",
  ).toEqual([
    ["chats", "inbox", "outbox", "untold"],
    ["complaints", "jobs", "rung", "runs", "spending"],
  ]);
});
