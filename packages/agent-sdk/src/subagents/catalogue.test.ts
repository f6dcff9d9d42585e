import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { agentFile, call, delegate, openRig } from "./test-session.ts";

const listings = (request) =>
  request.messages.map(({ content }) => content[0]?.text ?? "").filter((text) => text.includes("subagent_type:"));

async function launched(content, type = "a") {
  await using rig = await openRig({ go: [delegate(`${type}: job`)] }, { ".claude/agents/file.md": content });
  await rig.session.send("go");
  const tools = rig.tools("job").filter((name) => name !== "History");
  const [listed] = rig.session.host.subagents.list();
  return { tools, listed, request: rig.requests("job")[0], result: rig.results("go")[0], notices: rig.notices() };
}

describe("files as people write them", () => {
  const file = (fields) => `---\nname: a\n${fields}\n---\nBODY\n`;

  test.each([
    ["commas", agentFile("a", "tools: Read, Grep")],
    ["a list", agentFile("a", "tools:\n  - Read\n  - Grep")],
    ["spaces", agentFile("a", "tools: Read Grep")],
    ["removals", agentFile("a", "tools: [Read, Grep, Bash]\ndisallowedTools: Bash")],
    ["an unquoted colon", file("description: Sorts mail. Example: inbox\ntools: Read, Grep")],
    [
      "a description of many lines",
      file("description: Sorts mail\n<example>\nuser: hi\n</example>\ntools: Read, Grep"),
    ],
    ["a capital in the key", agentFile("a", "Tools: Read, Grep")],
    ["a skill's spelling of the key", agentFile("a", "tools: Read, Grep, Bash\ndisallowed-tools: Bash")],
    ["unknown keys and a colour", agentFile("a", "tools: Read, Grep\nversion: 3\ncolor: teal")],
    ["CRLF and a BOM", `\ufeff${agentFile("a", "tools: Read, Grep").replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${agentFile("a", "tools: Read, Grep")}`, "utf16le")],
  ])("the limit on tools survives %s", async (_, content) => {
    const { tools, notices } = await launched(content);
    expect([tools.sort(), notices]).toEqual([["Grep", "Read"], []]);
  });

  test.each([
    ["tools: []", []],
    ["tools: *", expect.arrayContaining(["Bash", "Write", "Agent"])],
    ["tools: Task, MultiEdit, KillShell", ["TaskStop", "Edit", "Agent"]],
    ["tools: Agent(red, blue), Read", ["Read", "Agent"]],
  ])("%s", async (fields, expected) => {
    const { tools, request } = await launched(agentFile("a", fields));
    expect([tools, request.system]).toEqual([expected, expect.stringMatching(/^Do it\./)]);
  });

  test.each([
    ["tools: Read, LS, editor/open", "LS, editor/open"],
    ["allowed-tools: Read", "allowed-tools"],
    ["model: Big Model 2", "Big Model 2"],
    ["memory: user\nisolation: worktree\neffort: huge", "memory, isolation, effort: huge"],
  ])("%s runs, and what has no effect is named", async (fields, named) => {
    expect(await launched(agentFile("a", fields))).toMatchObject({
      result: expect.stringMatching(/^ok/),
      notices: [expect.stringContaining(named)],
    });
  });

  test.each(["permissionMode: Plan", "permission-mode: plan", "description: Use:\nuser: hi\npermission_mode: plan"])(
    "%j makes it read-only",
    async (fields) => {
      const scripts = { go: [delegate("a: job")], job: [call("Write", { file_path: "b", content: "" })] };
      const files = { ".claude/agents/a.md": agentFile("a", fields) };
      await using rig = await openRig(scripts, files, { permissionMode: "acceptEdits" });
      await rig.session.send("go");
      expect(rig.results("job")).toEqual([expect.stringContaining("is read-only")]);
    },
  );

  test("an agent none of whose tools exists does not start", async () => {
    expect(await launched(agentFile("a", "tools: LS"))).toMatchObject({
      request: undefined,
      result: expect.stringContaining("none of its tools"),
    });
  });

  test("a name with spaces works, and a description keeps its hash", async () => {
    const { listed, result } = await launched(
      "---\nname: Mail Sorter\ndescription: Closes bug #7\n---\nGo.",
      "mail-sorter",
    );
    expect([listed.name, listed.description, result]).toEqual([
      "Mail Sorter",
      "Closes bug #7",
      expect.stringMatching(/^ok/),
    ]);
  });

  test.each([
    ["# No front matter", "no name"],
    [file(""), "no description"],
    [agentFile("x:y"), "colon"],
    [agentFile("a", "disallowedTools: Bash(rm *"), "malformed"],
  ])("%j is skipped, and named once", async (content, why) => {
    const { notices, result } = await launched(content);
    expect([notices, result]).toEqual([
      [expect.stringMatching(`file.md: .*${why}`)],
      expect.stringContaining("no agent named a"),
    ]);
  });
});

test("the options win, then the project, then the user, and haru's folders before Claude Code's", async () => {
  const places = [".agents", ".claude", "~/.haru", "~/.claude"];
  // Each place shares a name with the one before it.
  const files = places.flatMap((place, rank) =>
    ["given", `n${rank}`, `n${rank + 1}`].map((name) => [`${place}/agents/sub/${name}.md`, agentFile(name)]),
  );
  const agents = { given: { description: "G", prompt: "P" }, Explore: { description: "Mine", prompt: "P" } };
  await using rig = await openRig({}, Object.fromEntries(files), { agents });
  await rig.session.send("go");
  const sources = Object.fromEntries(rig.session.host.subagents.list().map(({ name, source }) => [name, source]));
  const winners = places.map((place, rank) => [
    `n${rank + 1}`,
    rig.scratch.path(`${place}/agents/sub/n${rank + 1}.md`),
  ]);
  expect(sources).toMatchObject({
    given: "--agents",
    Explore: "--agents",
    Plan: "built-in",
    ...Object.fromEntries(winners),
  });
});

test("a malformed agent in the options is refused, and bare looks for no files", async () => {
  await expect(openRig({}, {}, { agents: { a: { description: "A" } } })).rejects.toThrow(/"a".*no prompt/);
  await using rig = await openRig({}, { ".claude/agents/a.md": agentFile("a") }, { bare: true });
  expect((await rig.session.send("/agents")).text).not.toContain("Does a");
});

test("an untrusted project's link does not lead out of it", async () => {
  await using rig = await openRig({}, { "~/private.md": agentFile("private"), ".claude/agents/a.md": agentFile("a") });
  symlinkSync(rig.scratch.path("~/private.md"), rig.scratch.path(".claude/agents/b.md"));
  symlinkSync(rig.scratch.path(".claude/agents"), rig.scratch.path(".claude/agents/loop"));
  expect((await rig.session.send("/agents")).text).toMatch(/^(?!.*private)a +project +Does a\n/s);
  expect(rig.notices()).toEqual([expect.stringContaining("b.md")]);
});

test("a plugin's agent has the plugin's name before its own, and brings no hooks", async () => {
  await using rig = await openRig(
    { go: [delegate("helper: job")] },
    {
      "kit/.claude-plugin/plugin.json": '{"name":"kit"}',
      "kit/agents/deep/helper.md":
        "---\nhooks: {Stop: [{hooks: [{type: command, command: 'exit 2'}]}]}\n---\nSee $" + "{CLAUDE_PLUGIN_ROOT}/x",
    },
    { pluginDirs: ["kit"] },
  );
  await rig.session.send("go");
  expect(listings(rig.requests("go")[0])[0]).toContain("- kit:deep:helper: ");
  expect(rig.requests("job")).toMatchObject([{ system: expect.stringContaining(rig.scratch.path("kit/x")) }]);
  expect(rig.notices()).toEqual([expect.stringContaining("does not honour hooks")]);
});

test("a plugin's agent may write its keys in another case, as any other may", async () => {
  const files = { "kit/agents/a.md": "---\nName: sorter\nDescription: Sorts mail\n---\nSort it." };
  await using rig = await openRig({}, files, { pluginDirs: ["kit"] });
  await rig.session.send("go");
  expect(listings(rig.requests("go")[0])[0]).toContain("- kit:sorter: Sorts mail");
});

test("a new agent arrives as a message, once, and the prefix stays", async () => {
  await using rig = await openRig({});
  await rig.session.send("go");
  rig.scratch.write({ ".agents/agents/a.md": agentFile("a") });
  await rig.session.send("second");
  await (await rig.resume()).send("third");
  const [first, , last] = rig.requests("go");
  expect({ ...last, messages: last.messages.slice(0, first.messages.length) }).toEqual(first);
  expect(listings(last)).toEqual([expect.not.stringContaining("Does a"), expect.stringContaining("- a: Does a")]);
});

test("hundreds of long descriptions keep within their share", async () => {
  const agents = Object.fromEntries(
    Array.from({ length: 700 }, (_, at) => [`agent-number-${at}`, { description: "word ".repeat(400), prompt: "P" }]),
  );
  await using rig = await openRig({ go: [delegate("agent-number-699: job")] }, {}, { agents });
  await rig.session.send("go");
  expect(listings(rig.requests("go")[0])[0]).toMatch(/^.{7000,8300}$/s);
  expect(listings(rig.requests("go")[0])[0]).toContain("- Explore");
  expect(rig.requests("job")).toHaveLength(1);
});

test("skills are there from the first request, and a mention asks for the agent", async () => {
  const files = {
    "~/.haru/agents/a.md": agentFile("a", "skills: [style, gone]"),
    "~/.haru/skills/style/SKILL.md": "---\ndescription: S\n---\nUSE TABS",
  };
  await using rig = await openRig({ go: [delegate("a: job")] }, files);
  await rig.session.send("go @agent-a");
  expect(JSON.stringify(rig.requests("go")[0].messages)).toContain("The user asks for the agent a");
  expect(JSON.stringify(rig.requests("job")[0].messages)).toContain("USE TABS");
  expect(rig.notices()).toEqual([expect.stringContaining("without the skill gone")]);
});

test("an agent gets the whole of a long skill, but only its start outlives a summary", async () => {
  const files = {
    ".claude/agents/a.md": agentFile("a", "skills: long"),
    ".claude/skills/long/SKILL.md": `START\n${"A line of text.\n".repeat(3000)}FINISH`,
  };
  await using rig = await openRig({}, files, { agent: "a" });
  await rig.session.send("go");
  await rig.session.send("on");
  expect(JSON.stringify(rig.requests("go")[1].messages).match(/START\\nA line of text.\\n|FINISH/g)).toHaveLength(2);
  const pinned = JSON.stringify(rig.session.host.agent.timeline.entries.filter((entry) => entry.pinned));
  expect([pinned.includes("START"), pinned.includes("FINISH")]).toEqual([true, false]);
});
