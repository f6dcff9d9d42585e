import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { agentFile, call, delegate, openRig } from "./test-session.ts";

const BYPASS = { permissionMode: "bypassPermissions" };
const write = call("Write", { file_path: "made", content: "x" });
const bash = (command) => call("Bash", { command });
const withAgent = (fields, place = "~/.haru") => ({ [`${place}/agents/a.md`]: agentFile("a", fields) });
const made = (rig) => existsSync(rig.scratch.path("made"));
const callback = (event, answer, matcher) => ({
  event,
  matcher,
  handler: { type: "callback" },
  source: "test",
  callback: async (input) => answer(input),
});

describe("tools", () => {
  test.each(["Explore", "Plan", "a"])("%s reads, and cannot write even where all is allowed", async (type) => {
    const job = [write, bash("echo x > made"), bash("git init"), bash("cat f")];
    const hooks = [callback("PreToolUse", () => ({ decision: "approve" }))];
    const files = { f: "TEXT", ...withAgent("permissionMode: plan") };
    await using rig = await openRig({ go: [delegate(`${type}: job`)], job }, files, { ...BYPASS, hooks });
    await rig.session.send("go");
    expect(readdirSync(rig.scratch.project)).toEqual(["f"]);
    expect(rig.results("job").slice(1)).toEqual([
      expect.stringContaining("read-only"),
      expect.stringContaining("read-only"),
      "TEXT",
    ]);
  });

  test.each(["plan", "default", "dontAsk"])(
    "in %s mode, an agent's own mode gives it no more",
    async (permissionMode) => {
      const scripts = { go: [delegate("a: job")], job: [write, bash("touch made")] };
      await using rig = await openRig(scripts, withAgent("permissionMode: bypassPermissions"), { permissionMode });
      await rig.session.send("go");
      expect(rig.results("job")).toEqual([expect.stringMatching(/^Denied/), expect.stringMatching(/^Denied/)]);
      expect(rig.notices()).toEqual([expect.stringContaining("permissionMode: bypassPermissions")]);
      expect(JSON.stringify(rig.requests("job"))).not.toContain("ExitPlanMode");
    },
  );

  test("a dontAsk agent and those under it ask nothing", async () => {
    const approve = vi.fn(async () => ({ allow: true }));
    const scripts = { go: [delegate("a: job")], job: [write, delegate("deep")], deep: [write] };
    await using rig = await openRig(scripts, withAgent("permissionMode: dontAsk"), { approve });
    expect((await rig.session.send("go")).denials).toMatchObject([{ name: "Write" }, { name: "Write" }]);
    expect([made(rig), approve.mock.calls.length]).toEqual([false, 0]);
  });

  test("an agent cannot get a tool by starting another", async () => {
    const scripts = { go: [delegate("a: job")], job: [delegate("deep")], deep: [write] };
    await using rig = await openRig(scripts, withAgent("tools: Read, Task"), BYPASS);
    await rig.session.send("go");
    expect([made(rig), rig.tools("deep")]).toEqual([false, ["Read", "History", "Agent"]]);
  });

  test.each(["tools: Bash(touch ok*)", "disallowedTools: Bash(touch made)"])(
    "%s holds for each part of a command",
    async (fields) => {
      const scripts = { go: [delegate("a: job")], job: [bash("touch ok"), bash("touch ok2 && touch made")] };
      await using rig = await openRig(scripts, withAgent(fields), BYPASS);
      await rig.session.send("go");
      expect(readdirSync(rig.scratch.project)).toEqual(["ok"]);
    },
  );

  test.each([
    ["Agent(Explore)", "explore: job"],
    ["Task(Explore)", "Explore: job"],
    ["Agent(general-purpose)", "job"],
  ])("the rule %s denies %s, and keeps it out of the list", async (rule, task) => {
    await using rig = await openRig({ go: [delegate(task)] }, {}, { disallowedTools: [rule] });
    await rig.session.send("go");
    expect([rig.results("go")[0], rig.requests("job")]).toEqual([expect.stringMatching(/^Denied/), []]);
    expect(JSON.stringify(rig.requests("go")[0].messages)).not.toContain(`- ${/\((.*)\)/.exec(rule)[1]}:`);
  });

  test("a path in tools limits what it reads", async () => {
    const job = ["docs/a", "b"].map((file_path) => call("Read", { file_path }));
    await using rig = await openRig(
      { go: [delegate("a: job")], job },
      { "docs/a": "A", b: "B", ...withAgent("tools: Read(docs/**)") },
    );
    await rig.session.send("go");
    expect(rig.results("job")).toEqual([expect.stringContaining("1\tA"), expect.stringContaining("may use only")]);
  });

  test("a forked skill's grants stay with its subagent", async () => {
    const files = {
      "~/.haru/skills/s/SKILL.md": "---\ndescription: S\ncontext: fork\nallowed-tools: Bash(touch *)\n---\nGo.",
    };
    const scripts = { go: [call("Skill", { skill: "s" }), bash("touch made")], "Carry out": [bash("touch ok")] };
    await using rig = await openRig(scripts, files, { allowedTools: ["Skill"] });
    await rig.session.send("go");
    expect(readdirSync(rig.scratch.project)).toEqual(["ok"]);
  });

  test("builtInTools holds for the session and its subagents", async () => {
    await using rig = await openRig(
      { go: [write, delegate("job")], job: [write] },
      {},
      { ...BYPASS, builtInTools: ["Read", "Task"], ask: vi.fn() },
    );
    await rig.session.send("go");
    expect([rig.tools("go"), rig.tools("job"), made(rig)]).toEqual([["Read", "Agent"], ["Read", "Agent"], false]);
  });
});

describe("the session's own agent", () => {
  const files = {
    "~/.haru/agents/lead.md": agentFile("lead", "tools: Read, Agent(a)\neffort: low", "LEAD"),
    ...withAgent("tools: Write"),
  };

  test("it has the file's prompt and tools, and the workers that it names have theirs", async () => {
    await using rig = await openRig({ go: [delegate("other"), delegate("a: job")], job: [write] }, files, {
      ...BYPASS,
      agent: "lead",
    });
    await rig.session.send("go");
    expect(rig.requests("go")[0]).toMatchObject({ system: expect.stringMatching(/^LEAD/), effort: "low" });
    expect([rig.tools("go"), rig.results("go")[0], made(rig)]).toEqual([
      ["Read", "History", "Agent"],
      expect.stringMatching(/^Denied/),
      true,
    ]);
  });

  test("the setting names one too, and it outlasts /clear", async () => {
    await using rig = await openRig({}, { ...files, "~/.haru/settings.json": '{"agent":"a"}' });
    await rig.session.send("/clear");
    await rig.session.send("go");
    expect(rig.tools("go")).toEqual(["Write", "History"]);
  });

  test("an unknown one is refused by name", async () => {
    await expect(openRig({}, files, { agent: "led" })).rejects.toThrow(/no agent named led.*lead/);
  });
});

describe("hooks", () => {
  test("a subagent has events of its own, and its calls say whose they are", async () => {
    const heard = [];
    const answers = {
      SubagentStart: () => ({ hookSpecificOutput: { additionalContext: "BRIEFING" } }),
      SubagentStop: ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: "block", reason: "AGAIN" }),
      PreToolUse: ({ tool_name }) => (tool_name === "Write" ? { decision: "block", reason: "NO" } : {}),
    };
    const hooks = ["UserPromptSubmit", "Stop", ...Object.keys(answers)].map((event) =>
      callback(
        event,
        (input) => heard.push(input) && (answers[event]?.(input) ?? {}),
        event === "PreToolUse" ? "Task|Write" : undefined,
      ),
    );
    await using rig = await openRig(
      { go: [delegate("job")], job: [write, { text: "FIRST" }] },
      {},
      { ...BYPASS, hooks },
    );
    await rig.session.send("go");
    expect(heard.map((input) => [input.hook_event_name, input.agent_type].join(" ").trim())).toEqual([
      "UserPromptSubmit",
      "PreToolUse",
      "SubagentStart general-purpose",
      "PreToolUse general-purpose",
      "SubagentStop general-purpose",
      "SubagentStop general-purpose",
      "Stop",
    ]);
    expect(new Set(heard.map((input) => input.session_id + input.transcript_path)).size).toBe(1);
    expect(rig.scratch.read(heard[4].agent_transcript_path)).toContain("FIRST");
    expect(JSON.stringify(rig.requests("job").at(-1))).toMatch(/BRIEFING.*Denied: NO.*AGAIN/);
    expect(made(rig)).toBe(false);
  });

  test("a broken guard asks, even in a subagent where all is allowed", async () => {
    const approve = vi.fn(async () => ({ allow: false, comment: "no" }));
    const hooks = [
      { event: "PreToolUse", matcher: "Write", handler: { type: "command", command: "./gone" }, source: "test" },
    ];
    await using rig = await openRig({ go: [delegate("job")], job: [write] }, {}, { ...BYPASS, hooks, approve });
    await rig.session.send("go");
    expect([made(rig), approve.mock.calls[0][0].reason]).toEqual([false, expect.stringContaining("could not start")]);
  });

  const guard = "hooks:\n  PreToolUse:\n    - hooks:\n        - {type: command, command: 'exit 2'}";
  const atStop = "hooks:\n  Stop:\n    - hooks:\n        - {type: command, command: 'echo x >> stopped'}";

  test("a file's hooks hold in that agent alone", async () => {
    await using rig = await openRig(
      { go: [delegate("a: job"), bash("touch ok")], job: [write] },
      withAgent(guard),
      BYPASS,
    );
    await rig.session.send("go");
    expect(readdirSync(rig.scratch.project)).toEqual(["ok"]);
  });

  test.each([
    [0, false],
    [1, true],
  ])("a project's hooks run only if the user agrees (%i), who is asked once", async (answer, runs) => {
    const choose = vi.fn(async () => answer);
    await using rig = await openRig({ go: [delegate("a: job", "a: job")] }, withAgent(atStop, ".claude"), { choose });
    await rig.session.send("go");
    expect(choose.mock.calls).toMatchObject([[{ details: [expect.stringContaining("echo x >> stopped")] }, {}]]);
    expect([existsSync(rig.scratch.path("stopped")), rig.requests("job").length]).toEqual([runs, 2]);
  });

  test("a project's agent does not run without its guard", async () => {
    await using rig = await openRig({ go: [delegate("a: job")], job: [write] }, withAgent(guard, ".claude"), BYPASS);
    await rig.session.send("go");
    expect([rig.results("go"), made(rig)]).toEqual([[expect.stringContaining("not trusted")], false]);
  });

  test("an agent hook looks, changes nothing, fires no hooks and is paid for", async () => {
    const heard = vi.fn(() => ({}));
    const hooks = [
      { event: "PreToolUse", matcher: "Write", handler: { type: "agent", prompt: "Check" }, source: "test" },
      callback("PreToolUse", heard),
    ];
    const Check = [bash("touch made"), call("Read", { file_path: "f" }), { text: '{"ok": false, "reason": "FROZEN"}' }];
    await using rig = await openRig({ go: [write], Check }, { f: "frozen" }, { ...BYPASS, hooks });
    expect(await rig.session.send("go")).toMatchObject({ end: { reason: "completed" }, usage: { costUsd: 1.25 } });
    expect(rig.results("Check")).toEqual([expect.stringContaining("read-only"), expect.stringContaining("frozen")]);
    expect([rig.results("go"), made(rig), heard.mock.calls.length]).toEqual([["Denied: FROZEN"], false, 1]);
    expect(rig.events.filter(({ type }) => type === "subagent")).toEqual([]);
  });
});
