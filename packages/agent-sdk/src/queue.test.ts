import { existsSync } from "node:fs";
import { createScratch, startModelServer } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import { InteractiveSession, textOf } from "./index.ts";
import { call, openRig } from "./subagents/test-session.ts";

const MODELS = ["anthropic/claude-sonnet-5-6", "gpt-6.2-sol", "gemini-4-hydrogen", "local/small"];
const glob = (pattern = "*") => call("Glob", { pattern });
const hook = (event, answer) => ({
  event,
  handler: { type: "callback" },
  source: "test",
  callback: async (input) => answer(input) ?? {},
});
const prompts = ({ messages }) => messages.filter(({ source }) => source === "user").map(textOf);
/** A step during which the user types. */
const typing = (rig, text, turn) => () => {
  rig().session.queue(text);
  return turn;
};

describe("a queued message", () => {
  test.each(MODELS)(
    "%s takes it after calls and after a reply, and after a rewind, a compaction and a resume",
    async (model) => {
      using scratch = createScratch();
      const queued = ["AFTER CALLS", "AFTER REPLY"];
      await using server = await startModelServer((_, index) => {
        if (queued[index]) session.queue(queued[index]);
        return { reasoning: "Hm.", ...(index === 0 ? glob() : { text: "ok" }) };
      });
      const options = { cwd: scratch.project, env: { ...scratch.env, ...server.env }, model };
      await using session = await InteractiveSession.create(options);
      expect(await session.send("go")).toMatchObject({ end: { reason: "completed" }, rounds: 3 });
      expect(server.requests.map(({ text }) => queued.filter((word) => text.includes(word)).length)).toEqual([0, 1, 2]);

      await session.send("/rewind 2 conversation");
      await session.close();
      await using resumed = await InteractiveSession.create({ ...options, continue: true });
      expect(resumed.entries.filter(({ type }) => type === "turn_end")).toMatchObject([
        { end: { reason: "interrupted" } },
      ]);
      await resumed.send("instead");
      expect(server.requests.at(-1).text).not.toContain("AFTER");
      await resumed.send("/compact");
      expect((await resumed.send("last")).end.reason).toBe("completed");
      expect(server.violations).toEqual([]);
    },
  );

  test("it waits out an interrupt and /clear", async () => {
    const stop = () => {
      rig.session.queue("KEPT");
      rig.session.interrupt();
      return glob();
    };
    await using rig = await openRig({ go: [stop] });
    await rig.session.send("go");
    await rig.session.send("/clear");
    await rig.session.send("next");
    expect([prompts(rig.requests("next")[0]), rig.session.queued]).toEqual([["next", "KEPT"], []]);
  });

  test("Stop hooks run only when nothing waits, and one that comes while they run is answered", async () => {
    const stops = [];
    const atStop = ({ last_assistant_message, stop_hook_active }) => {
      stops.push([last_assistant_message, stop_hook_active]);
      if (stops.length === 1) return { decision: "block", reason: "more" };
      if (stops.length === 2) rig.session.queue("LATE");
    };
    const go = [typing(() => rig, "EARLY", { text: "1" }), { text: "2" }, { text: "3" }, { text: "4" }];
    await using rig = await openRig({ go }, {}, { hooks: [hook("Stop", atStop)] });
    await rig.session.send("go");
    expect(stops).toEqual([
      ["2", false],
      ["3", true],
      ["4", false],
    ]);
    expect(prompts(rig.requests("go").at(-1))).toEqual(["go", "EARLY", "LATE"]);
  });

  test("one that is taken back while its hooks run leaves no request that ends in a reply", async () => {
    const hooks = [hook("UserPromptSubmit", () => void rig.session.takeQueued())];
    await using rig = await openRig({ go: [typing(() => rig, "NEVER MIND", { text: "done" })] }, {}, { hooks });
    expect(await rig.session.send("go")).toMatchObject({ end: { reason: "completed" }, rounds: 1, text: "done" });
  });

  test.each([
    [glob(), "completed", 2],
    [{ text: "done" }, "stopped", 1],
  ])("one that a hook refuses is never sent, and stops no work (%j)", async (turn, reason, rounds) => {
    const hooks = [
      hook("UserPromptSubmit", ({ prompt }) => (prompt === "SECRET" ? { decision: "block", reason: "leak" } : {})),
    ];
    await using rig = await openRig({ go: [typing(() => rig, "SECRET", turn)] }, {}, { hooks });
    const result = await rig.session.send("go");
    expect(result).toMatchObject({ end: { reason }, rounds });
    expect([...rig.notices(), result.end.message].join()).toContain("refused the prompt: leak");
    expect(JSON.stringify(rig.session.entries)).not.toContain("SECRET");
  });

  test.each([
    [glob(), ["go"], 1],
    [{ text: "done" }, ["go", "MORE"], 0],
  ])("at the round limit it is kept or answered, and buys no rounds (%j)", async (turn, sent, waiting) => {
    await using rig = await openRig({ go: [typing(() => rig, "MORE", turn)] }, {}, { maxRounds: 1 });
    expect(await rig.session.send("go")).toMatchObject({ end: { reason: "max_rounds" }, rounds: 2 });
    expect([prompts(rig.requests("go")[1]), rig.session.queued.length]).toEqual([sent, waiting]);
  });

  test("a rewind to it gives the next turn all its rounds", async () => {
    await using rig = await openRig(
      { go: [glob("a"), typing(() => rig, "MORE", glob("b")), glob("c")] },
      {},
      { maxRounds: 3 },
    );
    await rig.session.send("go");
    await rig.session.send("/rewind 2 conversation");
    expect(await rig.session.send("instead")).toMatchObject({ end: { reason: "completed" }, rounds: 2 });
  });

  test.each(MODELS)("%s: a compaction in mid-turn keeps it and the first prompt word for word", async (model) => {
    using scratch = createScratch();
    await using server = await startModelServer((_, index) => {
      if (index === 1) session.queue("ALSO THIS");
      if (index < 6) return { reasoning: "Hm.", text: "word ".repeat(2000), ...glob(`p${index}`) };
      return index === 6 ? { error: "overflow" } : { text: "ok" };
    });
    const env = { ...scratch.env, ...server.env };
    await using session = await InteractiveSession.create({ cwd: scratch.project, env, model });
    expect((await session.send("FIRST ASK")).end.reason).toBe("completed");
    expect(server.requests.at(-1).text).toMatch(/FIRST ASK.*ALSO THIS.*replaced by this record/);
    expect(server.violations).toEqual([]);
  });
});

describe("a ! command", () => {
  test("it needs no approval, has a receipt and can be undone", async () => {
    await using rig = await openRig({}, { a: "old" });
    const { summary, rounds } = await rig.session.shell("echo new > a; exit 3");
    expect([summary.files, summary.commands, rounds]).toMatchObject([[{ path: "a" }], [{ exitCode: 3 }], 0]);
    await (await rig.resume()).send("/undo");
    expect(rig.scratch.read("a")).toBe("old");
  });

  test("a deny rule holds, and an interrupt keeps the output", async () => {
    await using rig = await openRig({}, {}, { disallowedTools: ["Bash(mkdir *)"] });
    await rig.session.shell("mkdir no");
    const running = rig.session.shell("echo PART$((1+1)); touch started; sleep 60");
    await vi.waitUntil(() => existsSync(rig.scratch.path("started")), 10_000);
    rig.session.interrupt();
    expect([(await running).end.reason, existsSync(rig.scratch.path("no"))]).toEqual(["interrupted", false]);
    await rig.session.send("go");
    expect(JSON.stringify(rig.requests("!")[0].messages)).toMatch(/Denied.*PART2/);
  });

  test.each(MODELS)("%s takes a session that began with one, whatever line a kill left last", async (model) => {
    using scratch = createScratch();
    await using server = await startModelServer(() => ({ text: "ok" }));
    const options = { cwd: scratch.project, env: { ...scratch.env, ...server.env }, model };
    await using session = await InteractiveSession.create(options);
    await session.shell("touch made");
    await session.close();
    const lines = scratch.read(session.path).split(/(?<=\n)/);
    const told = lines.findIndex((line) => line.includes("themselves"));
    expect(told).toBeLessThan(lines.findIndex((line) => line.includes('"decision"')));
    for (let kept = told + 1; kept <= lines.length; kept++) {
      scratch.write({ [session.path]: lines.slice(0, kept).join("") });
      await using resumed = await InteractiveSession.create({ ...options, continue: true });
      expect((await resumed.send("go")).end.reason).toBe("completed");
      expect(server.requests.at(-1).text).toMatch(/!touch made.*themselves/);
    }
    expect(server.violations).toEqual([]);
  });
});
