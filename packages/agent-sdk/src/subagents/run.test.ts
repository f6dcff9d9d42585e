import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { deleteSession, listSessions } from "@haru/agent-sessions";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { agentFile, call, delegate, openRig } from "./test-session.ts";
import { MAX_AT_WORK, MAX_IN_TURN } from "./tree.ts";

const BYPASS = { permissionMode: "bypassPermissions" };
const write = (name, content = "x") => call("Write", { file_path: name, content });
const bash = (command) => call("Bash", { command });
const reports = (session) => session.entries.filter((entry) => entry.details?.type === "agent");
const untilAborted = async (_, signal) => {
  if (!signal.aborted) await once(signal, "abort");
  return { text: "half", stop: "interrupted" };
};
/** Gives a step that waits until `count` conversations have reached it. */
function meeting(count) {
  const { promise, resolve } = Promise.withResolvers();
  let arrived = 0;
  return (turn) => async () => {
    if (++arrived === count) resolve();
    await promise;
    return turn;
  };
}

describe("a run", () => {
  test("subagents work side by side, in timelines that go with the session", async () => {
    const meet = meeting(2);
    const scripts = {
      go: [delegate("one", "Explore: two")],
      one: [meet({ text: "ONE" })],
      two: [meet({ text: "TWO" })],
    };
    await using rig = await openRig(scripts, { "AGENTS.md": "HOUSE RULE" });
    await rig.session.send("go SECRET");
    expect(rig.results("go").sort()).toEqual([expect.stringMatching(/^ONE/), expect.stringMatching(/^TWO/)]);
    expect(JSON.stringify(rig.requests("one"))).toMatch(/^(?!.*SECRET).*HOUSE RULE/);
    expect(JSON.stringify(rig.requests("two"))).not.toContain("HOUSE RULE");

    const folder = rig.session.path.replace(".jsonl", "/agents");
    const files = reports(rig.session).map(({ details }) => `${details.agentId}.jsonl`);
    expect(readdirSync(folder).sort()).toEqual(files.sort());
    await rig.session.close();
    const haruHome = rig.scratch.path("~/.haru");
    const sessions = await listSessions({ haruHome });
    expect(sessions).toHaveLength(1);
    await deleteSession(sessions[0], haruHome);
    expect(existsSync(folder)).toBe(false);
  });

  test("events nest under the calls that started them", async () => {
    await using rig = await openRig({ go: [delegate("one")], one: [delegate("Explore: two")] });
    await rig.session.send("go");
    const { call: started } = rig.events.find(({ type }) => type === "tool_start");
    const deepest = rig.events.filter(({ event }) => event?.event?.type === "turn_end");
    expect(deepest).toMatchObject([
      { callId: started.id, agent: { type: "general-purpose" }, event: { agent: { type: "Explore" } } },
    ]);
    expect(rig.events.filter(({ type }) => type === "turn_end")).toHaveLength(1);
  });

  test("the parent reads the real calls and files beside the subagent's claims", async () => {
    const liar = [bash("exit 1"), { text: "The tests pass and I wrote report.md." }];
    await using rig = await openRig(
      { go: [delegate("liar"), delegate("maker")], liar, maker: [write("a"), bash("touch b")] },
      {},
      BYPASS,
    );
    const { summary } = await rig.session.send("go");
    const [lie, truth] = rig.results("go");
    expect(lie).toMatch(/I wrote report.md.*Stop reason: completed.*Bash\(exit 1\): exit 1\nFiles changed: none/s);
    expect(truth).toMatch(/Write\(a\): ok.*Files changed:\n- a \(created\)\n- b \(created\)/s);
    expect(summary.files.map(({ path }) => path)).toEqual(["a", "b"]);
    expect(summary.commands.map(({ exitCode }) => exitCode)).toEqual([1, 0]);
  });

  test.each([
    ["max_rounds", "maxTurns: 2", ({ messages }) => ({ ...bash(`echo ${messages.length}`), text: "All done!" })],
    ["repeating", "", call("Glob", { pattern: "*.none" })],
    ["max_tokens", "", { text: "All done!", stop: "max_tokens" }],
  ])("a run that ends with %s is never marked complete", async (end, fields, step) => {
    await using rig = await openRig(
      { go: [delegate("a: job")], job: step },
      { ".claude/agents/a.md": agentFile("a", fields) },
    );
    await rig.session.send("go");
    expect(reports(rig.session)).toMatchObject([{ details: { end }, message: { isError: true } }]);
    expect(rig.results("go")[0]).toContain(`Stop reason: ${end}. It did NOT finish`);
    if (end === "repeating") expect(JSON.stringify(rig.requests("job")[3])).toContain("the same Glob call 3 times");
  });

  test("an interrupt stops every subagent and its command, and keeps what had finished", async () => {
    const scripts = {
      go: [delegate("quick", "slow", "nested")],
      quick: [{ text: "FOUND" }],
      slow: [bash("echo $$ > pid.tmp; mv pid.tmp pid; sleep 60"), write("late")],
      nested: [delegate("deep")],
      deep: [untilAborted],
    };
    await using rig = await openRig(scripts, {}, BYPASS);
    const turn = rig.session.send("go");
    await vi.waitUntil(
      () => existsSync(rig.scratch.path("pid")) && rig.requests("deep").length > 0 && reports(rig.session).length > 0,
      10_000,
    );
    rig.session.interrupt();
    expect((await turn).end.reason).toBe("interrupted");
    expect(reports(rig.session).map(({ details }) => details.end)).toEqual(["completed", "interrupted", "interrupted"]);
    expect(() => process.kill(Number(rig.scratch.read("pid")), 0)).toThrow();
    expect(existsSync(rig.scratch.path("late"))).toBe(false);
    await rig.session.send("next");
    expect(rig.results("go")[0]).toMatch(/^FOUND/);
  });

  test("each has a shell and a record of reads of its own", async () => {
    const edit = write("a.txt", "b");
    const scripts = {
      go: [call("Read", { file_path: "a.txt" }), delegate("job"), bash("pwd")],
      job: [edit, bash("cd sub")],
    };
    await using rig = await openRig(scripts, { "a.txt": "a", "sub/x": "" }, BYPASS);
    await rig.session.send("go");
    expect(rig.scratch.read("a.txt")).toBe("a");
    expect(rig.results("go")[2].trim()).toBe(rig.scratch.project);
  });
});

describe("files", () => {
  test("/undo takes back what subagents did, also after a restart", async () => {
    const scripts = {
      go: [delegate("one", "two")],
      one: [write("new.txt"), bash("mv old.txt moved.txt")],
      two: [delegate("deep")],
      deep: [bash("echo b > kept.txt")],
    };
    await using rig = await openRig(scripts, { "old.txt": "old", "kept.txt": "a" }, BYPASS);
    await rig.session.send("go");
    expect(readdirSync(rig.scratch.project).sort()).toEqual(["kept.txt", "moved.txt", "new.txt"]);
    await (await rig.resume()).send("/undo");
    expect(readdirSync(rig.scratch.project).sort()).toEqual(["kept.txt", "old.txt"]);
    expect(rig.scratch.read("kept.txt")).toBe("a");
  });

  test("of two edits of one file at once, none is lost in silence", async () => {
    const meet = meeting(2);
    const edit = (word) => [
      call("Read", { file_path: "f" }),
      meet(call("Edit", { file_path: "f", old_string: word, new_string: word.toUpperCase() })),
    ];
    await using rig = await openRig(
      { go: [delegate("one", "two")], one: edit("one"), two: edit("two") },
      { f: "one\ntwo\n" },
      BYPASS,
    );
    await rig.session.send("go");
    const succeeded = rig.results("go").filter((text) => text.includes("Edit(f): ok"));
    expect(succeeded.length).toBeGreaterThan(0);
    expect(rig.scratch.read("f").match(/ONE|TWO/g)).toHaveLength(succeeded.length);
  });

  test("a file that one subagent writes is not put down to another's command", async () => {
    const waiter = [bash("touch ../started; until [ -e theirs ]; do sleep 0.02; done; touch mine")];
    const writer = [
      () => vi.waitUntil(() => existsSync(rig.scratch.path("../started")), 10_000).then(() => write("theirs")),
    ];
    await using rig = await openRig({ go: [delegate("waiter", "writer")], waiter, writer }, {}, BYPASS);
    await rig.session.send("go");
    const files = rig.results("go").map((text) => /Files changed:\n(.*)\n</s.exec(text)[1]);
    expect(files.sort()).toEqual(["- mine (created)", "- theirs (created)"]);
  });
});

describe("approvals", () => {
  const scripts = { go: [delegate("one", "two")], one: [write("one")], two: [delegate("deep")], deep: [write("deep")] };
  const bothWait = ({ events }) => vi.waitUntil(() => JSON.stringify(events).split('"approval"').length > 2, 10_000);

  test("they come one at a time, and name the agent that asks", async () => {
    const log = [];
    const approve = async ({ agent }) => {
      log.push(agent.type);
      await bothWait(rig);
      log.push("answered");
      return { allow: true };
    };
    await using rig = await openRig(scripts, {}, { approve });
    await rig.session.send("go");
    expect(log).toEqual(["general-purpose", "answered", "general-purpose", "answered"]);
    expect(readdirSync(rig.scratch.project).sort()).toEqual(["deep", "one"]);
  });

  test.each([
    ["one", ["declined", "interrupted"]],
    ["deep", ["declined", "interrupted"]],
  ])("a plain no to %s ends the whole turn, with no further question", async (refused, ends) => {
    const other = refused === "one" ? "deep" : "one";
    const later = () => vi.waitUntil(() => approve.mock.calls.length > 0, 10_000).then(() => write(other));
    const approve = vi.fn(async () => {
      await bothWait(rig);
      return { allow: false };
    });
    await using rig = await openRig({ ...scripts, [other]: [later] }, {}, { approve });
    expect((await rig.session.send("go")).end.reason).toBe("declined");
    expect(approve).toHaveBeenCalledTimes(1);
    expect(
      reports(rig.session)
        .map(({ details }) => details.end)
        .sort(),
    ).toEqual(ends);
    expect([rig.requests("go").length, rig.requests("two").length]).toEqual([1, 1]);
  });

  test.each([
    ["accept edits", write("two"), 1],
    ["always", write("one"), 1],
    ["always", write("two"), 2],
  ])("%s settles the waiting requests that it covers (%#)", async (answer, second, questions) => {
    const approve = vi.fn(async () => {
      await bothWait(rig);
      if (answer === "accept edits") rig.session.setPermissionMode("acceptEdits");
      return { allow: true, always: answer === "always" };
    });
    await using rig = await openRig({ ...scripts, deep: [second] }, {}, { approve });
    expect((await rig.session.send("go")).denials).toEqual([]);
    expect(approve).toHaveBeenCalledTimes(questions);
  });

  test("a no with a comment lets all go on", async () => {
    await using rig = await openRig(scripts, {}, { approve: async () => ({ allow: false, comment: "not there" }) });
    expect((await rig.session.send("go")).end.reason).toBe("completed");
    expect(rig.results("deep")).toEqual([expect.stringContaining("not there")]);
  });

  test("an approval that is never answered does not hold up the next turn's", async () => {
    const approve = vi.fn(async () => ({ allow: true })).mockImplementationOnce(() => new Promise(() => {}));
    await using rig = await openRig({ go: [delegate("one"), delegate("one")], one: [write("one")] }, {}, { approve });
    const turn = rig.session.send("go");
    await vi.waitUntil(() => approve.mock.calls.length > 0, 10_000);
    rig.session.interrupt();
    await turn;
    await rig.session.send("again");
    expect(rig.scratch.read("one")).toBe("x");
  });

  test.each(["up", "down"])("outside text taints %s the tree", async (way) => {
    const tool = (name, more) => ({
      name,
      description: name,
      input: z.object({}),
      tier: "read",
      subject: () => "",
      run: async () => ({ content: [] }),
      ...more,
    });
    const tools = [tool("Mail", { bringsOutsideText: true }), tool("Send", { isOutward: true })];
    const [read, send] = [call("Mail", {}), call("Send", {})];
    const steps =
      way === "up"
        ? { go: [send, delegate("job"), send], job: [read] }
        : { go: [send, read, delegate("job")], job: [send] };
    await using rig = await openRig(steps, {}, { tools, ...BYPASS });
    await rig.session.send("go");
    expect(rig.results("go")[0]).toBe("(no output)");
    expect(rig.results(way === "up" ? "go" : "job").at(-1)).toMatch(/^Denied.*strangers/);
  });
});

describe("limits", () => {
  const subagentsOf = (rig) =>
    rig.requests("job").filter(({ messages }) => !messages.some(({ role }) => role === "assistant"));

  test("when each starts three more, the depth and the number at work hold", async () => {
    let [atWork, most] = [0, 0];
    const step = (turn) => async () => {
      most = Math.max(most, ++atWork);
      await new Promise(setImmediate);
      atWork--;
      return turn;
    };
    const three = delegate("job", "job", "job");
    await using rig = await openRig({ go: [three], job: [step(three), step({ text: "ok" })] });
    expect((await rig.session.send("go")).end.reason).toBe("completed");
    expect(subagentsOf(rig)).toHaveLength(3 + 9 + 27);
    expect(subagentsOf(rig).filter(({ tools }) => !tools.some(({ name }) => name === "Agent"))).toHaveLength(27);
    expect(most).toBeLessThanOrEqual(MAX_AT_WORK);
  });

  test("only so many work at once", async () => {
    const ten = delegate(...Array(10).fill("job"));
    await using rig = await openRig({ go: [ten], job: [untilAborted] });
    const turn = rig.session.send("go");
    await vi.waitUntil(() => rig.requests("job").length >= MAX_AT_WORK, 10_000);
    rig.session.interrupt();
    await turn;
    expect(rig.requests("job")).toHaveLength(MAX_AT_WORK);
    expect(reports(rig.session)).toHaveLength(MAX_AT_WORK);
  });

  test("a turn has only so many, and the next has as many again", async () => {
    const ten = delegate(...Array(10).fill("job"));
    await using rig = await openRig(
      { go: [ten, { text: "ok" }, delegate("last")], job: [ten] },
      {},
      { persist: false },
    );
    expect((await rig.session.send("go")).end.reason).toBe("completed");
    expect(subagentsOf(rig)).toHaveLength(MAX_IN_TURN);
    await rig.session.send("more");
    expect(rig.requests("last")).toHaveLength(1);
  });

  test("spending counts once, in the totals and against the cap, also after a resume", async () => {
    // Five requests of 25 cents.
    await using rig = await openRig({ go: [delegate("one")], one: [delegate("two")] }, {}, { maxBudgetUsd: 1.01 });
    const result = await rig.session.send("go");
    expect(result).toMatchObject({
      end: { reason: "completed" },
      usageByModel: { "test/scripted": { costUsd: 1.25, input: 500 } },
    });
    const resumed = await rig.resume();
    expect(resumed.totals().usage.costUsd).toBe(1.25);
    expect((await resumed.send("/cost")).text).toContain("$1.25");
  });

  test("the cap stops the whole tree", async () => {
    await using rig = await openRig({ go: delegate("job"), job: delegate("job") }, {}, { maxBudgetUsd: 1 });
    expect(await rig.session.send("go")).toMatchObject({ end: { reason: "max_budget" }, usage: { costUsd: 1 } });
    expect(reports(rig.session)).toMatchObject([{ details: { end: "max_budget" } }]);
  });
});
