import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { InteractiveSession } from "./interactive-session.ts";
import { issueAnswer, issueReceipt } from "./receipt.ts";

const answering = {
  async intercept({ text }, agent) {
    if (text !== "ping") return [];
    agent.timeline.append({ type: "custom", kind: "route", data: {}, trace: "by rule" });
    issueAnswer(agent, "pong");
    agent.conversation.conclude();
    return [];
  },
};

function open(scratch, model, ...extensions) {
  return InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model, extensions: [() => extensions] });
}

test("an interceptor answers its own prompt, and no later one", async () => {
  using scratch = createScratch();
  const later = [];
  const second = { intercept: async ({ text }) => later.push(text) && [] };
  await using session = await open(scratch, scriptedModel([{ text: "Hi." }, { text: "Yo." }]), answering, second);
  expect(await session.send("ping")).toMatchObject({ text: "pong", rounds: 0, end: { reason: "completed" } });
  expect((await session.send("/trace")).text).toMatch(/route +by rule/);
  expect((await session.send("hello")).text).toBe("Hi.");
  await session.send("ping");
  expect((await session.send("ping", { isVerbatim: true })).text).toBe("Yo.");
  expect(later).toEqual(["hello"]);
});

test("answering a queued message does not end the work that it broke into", async () => {
  using scratch = createScratch();
  const model = scriptedModel([{ calls: [{ name: "Glob", input: { pattern: "*" } }] }, { text: "Finished." }]);
  await using session = await open(scratch, model, answering);
  session.subscribe(({ type }) => type === "tool_start" && session.queue("ping"));
  expect((await session.send("work")).text).toBe("pong\nFinished.");
});

test("an observer's receipt follows the reply, and one that throws costs only a notice", async () => {
  using scratch = createScratch();
  const broken = { turnEnded: () => Promise.reject(new Error("broken")) };
  const observer = {
    turnEnded: (_, agent) => issueReceipt(agent, { status: "none", title: "", text: "Nothing ran." }),
  };
  await using session = await open(scratch, scriptedModel([{ text: "Done!" }]), broken, observer);
  expect(await session.send("do it")).toMatchObject({
    text: "Done!\n⟦receipt: none⟧ Nothing ran.",
    end: { reason: "completed" },
  });
});
