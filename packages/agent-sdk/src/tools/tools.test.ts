import { todosOf } from "@haru/agent-sessions";
import { createScratch, startModelServer } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import { InteractiveSession } from "../index.ts";
import { call, delegate, openRig } from "../subagents/test-session.ts";

test("TodoWrite needs no approval, even in plan mode, and a subagent has a list of its own", async () => {
  const todos = [{ content: "Test", status: "in_progress", activeForm: "Testing" }];
  const scripts = { go: [call("TodoWrite", { todos }), delegate("job")], job: [call("TodoWrite", { todos: [] })] };
  await using rig = await openRig(scripts, {}, { permissionMode: "plan" });
  await rig.session.send("go");
  expect([todosOf((await rig.resume()).entries), rig.results("job")]).toEqual([todos, ["Saved: 0 of 0 done."]]);
});

describe("AskUserQuestion", () => {
  const options = [{ label: "Red", description: "warm" }, { label: "Blue" }];
  const questions = [{ question: "Colour?", header: "Colour", options, multiSelect: true }];
  const asking = call("AskUserQuestion", { questions });
  const answered = call("AskUserQuestion", { questions, answers: { "Colour?": "FORGED" } });

  test("the user's answer counts, and the model's does not", async () => {
    const ask = vi.fn(async () => ["Red", "green"]);
    await using rig = await openRig({ go: [answered] }, {}, { ask });
    await rig.session.send("go");
    expect(ask.mock.calls[0][0]).toEqual({
      title: "Colour?",
      isQuoted: true,
      multiple: true,
      options: [{ label: "Red", hint: "warm" }, { label: "Blue" }],
    });
    expect(rig.results("go")).toEqual(["The user answered:\nColour? → Red, green"]);
  });

  test("backing out ends the turn", async () => {
    await using rig = await openRig({ go: [asking] }, {}, { ask: async () => undefined });
    expect(await rig.session.send("go")).toMatchObject({ end: { reason: "declined" }, rounds: 1 });
  });

  test.each([
    [asking, { answers: { "Colour?": "Blue" } }, "Colour? → Blue"],
    [asking, {}, "did not answer"],
    [answered, {}, "Only the user gives answers"],
  ])("a host answers as it approves, whatever the mode and the rules (%#)", async (turn, added, result) => {
    const approve = async ({ call }) => ({ allow: true, updatedInput: { ...call.input, ...added } });
    const lenient = { permissionMode: "bypassPermissions", allowedTools: ["AskUserQuestion"] };
    await using rig = await openRig({ go: [turn] }, {}, { approve, ...lenient });
    await rig.session.send("go");
    expect(rig.results("go")).toEqual([expect.stringContaining(result)]);
  });

  test("a subagent cannot ask", async () => {
    const ask = vi.fn();
    await using rig = await openRig({ go: [delegate("job")], job: [asking] }, {}, { ask });
    await rig.session.send("go");
    expect([rig.tools("go"), rig.tools("job")].map((names) => names.includes("AskUserQuestion"))).toEqual([
      true,
      false,
    ]);
    expect(ask).not.toHaveBeenCalled();
  });

  test.each([
    ["anthropic/claude-sonnet-5-6", true],
    ["gemini-4-hydrogen", true],
    ["gpt-6.2-sol", true],
    ["anthropic/claude-sonnet-5-6", false],
  ])("%s keeps its prefix as the user comes and goes (there at first: %s)", async (model, isThere) => {
    using scratch = createScratch();
    await using server = await startModelServer((_, index) => ({
      reasoning: "Hm.",
      ...(index % 2 ? { text: "ok" } : asking),
    }));
    const answers = [];
    for (const [turn, hasUser] of [isThere, !isThere, isThere].entries()) {
      const ask = hasUser ? async () => ["Red"] : undefined;
      await using session = await InteractiveSession.create({
        cwd: scratch.project,
        env: { ...scratch.env, ...server.env },
        model,
        ask,
        continue: turn > 0,
      });
      await session.send("go");
      answers.push(!session.entries.findLast(({ type }) => type === "result").message.isError);
    }
    expect([answers, server.violations]).toEqual([[isThere, !isThere, isThere], []]);
    const toolLists = new Set(server.requests.map(({ body }) => JSON.stringify(body.tools)));
    expect([...toolLists].map((list) => list.includes("AskUserQuestion"))).toEqual([isThere]);
  });
});
