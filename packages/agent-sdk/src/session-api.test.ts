import { getEventListeners } from "node:events";
import { readFileSync } from "node:fs";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { InteractiveSession } from "./index.ts";

const open = (scratch, model, options) =>
  InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model, ...options });

async function* stall(signal) {
  yield { type: "text_delta", text: "So" };
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
}

test("an iterator gets what a listener gets, and ends with the session", async () => {
  using scratch = createScratch();
  const session = await open(scratch, scriptedModel([{ text: "one" }, { text: "two" }]));
  const heard = [];
  session.subscribe((event) => heard.push(event));
  const [eager, late, left] = [Array.fromAsync(session.events()), session.events(), session.events()];
  const waiting = left.next();
  await left.return();
  await session.send("a");
  await session.send("b");
  await session.close();

  expect(heard.filter(({ type }) => type === "turn_end")).toHaveLength(2);
  expect(await eager).toEqual(heard);
  expect(await Array.fromAsync(late)).toEqual(heard);
  expect([(await waiting).done, (await left.next()).done]).toEqual([true, true]);
  expect(await Array.fromAsync(session.events())).toEqual([]);
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["rejects", async () => JSON.parse("{")],
])("a listener that %s is reported once, and the turn goes on", async (_, listener) => {
  using scratch = createScratch();
  await using session = await open(scratch, scriptedModel([{ text: "fine" }]));
  const heard = [];
  session.subscribe(listener);
  session.subscribe((event) => heard.push(event));
  expect(await session.send("go")).toMatchObject({ end: { reason: "completed" }, text: "fine" });
  const notices = heard.filter(({ type }) => type === "notice");
  expect(notices).toEqual([{ type: "notice", text: expect.stringContaining("An event listener failed: ") }]);
  expect(heard.at(-1).type).toBe("turn_end");
});

test("a fork leaves the original as it was, and resume goes back to it", async () => {
  using scratch = createScratch();
  const model = scriptedModel([{ text: "trunk" }, { text: "branch" }, { text: "on" }]);
  await using session = await open(scratch, model, { name: "first" });
  await session.send("a");
  const { id, path } = session;
  const before = readFileSync(path, "utf8");
  await session.fork("second");
  await session.send("b");
  expect([session.id === id, session.name, readFileSync(path, "utf8")]).toEqual([false, "second", before]);

  await expect(session.resume("third")).rejects.toThrow("third");
  await expect(session.resume(" ")).rejects.toThrow("Give the id");
  expect(session.name).toBe("second");
  await session.resume("first");
  await session.send("c");
  expect(session.id).toBe(id);
  expect(JSON.stringify(model.requests[2].messages)).toContain("trunk");
  expect(JSON.stringify(model.requests[2].messages)).not.toContain('"branch"');
});

test("a turn's signal stops that turn alone, and the session's closes it", async () => {
  using scratch = createScratch();
  const model = scriptedModel([stall, stall]);
  const [whole, single] = [new AbortController(), new AbortController()];
  const session = await open(scratch, model, { signal: whole.signal });
  const ended = Array.fromAsync(session.events());
  for (const [index, controller] of [single, whole].entries()) {
    const turn = session.send("go", index === 0 ? { signal: single.signal } : {});
    await vi.waitUntil(() => model.requests.length > index, 10_000);
    await expect(session.fork()).rejects.toThrow("already running");
    controller.abort();
    expect((await turn).end.reason).toBe("interrupted");
  }
  await ended;
  await expect(session.send("go")).rejects.toThrow("closed");
  await expect(open(scratch, model, { signal: whole.signal })).rejects.toThrow(/abort/);
  expect([whole, single].flatMap(({ signal }) => getEventListeners(signal, "abort"))).toEqual([]);
});

test("a command that throws at once ends like any that fails", async () => {
  using scratch = createScratch();
  const commands = [{ name: "bad", description: "Fails", run: () => JSON.parse("{") }];
  await using session = await open(scratch, scriptedModel([]), { commands });
  expect((await session.send("/bad")).end.reason).toBe("stopped");
});
