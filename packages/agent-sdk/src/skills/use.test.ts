import { execFileSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { createScratch, startModelServer } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { calling, skillFile, startSession } from "./test-session.ts";

const touch = (name) => calling("Bash", { command: `touch ${name}` });
const GRANT = skillFile("allowed-tools: Bash(touch *)");
const OK = { text: "ok" };

test("a skill gets its arguments, its variables, its commands' output and its files", async () => {
  using scratch = createScratch({
    ".claude/skills/go/SKILL.md": `To $0 in \${CLAUDE_SESSION_ID}: !\`cat out.txt\` !\`grep zzz out.txt\` @$1 {baseDir}`,
    "out.txt": "!`echo AGAIN` @secret.txt $0",
    "secret.txt": "UNASKED",
    "notes.txt": "NOTES",
  });
  await using test = await startSession(scratch);
  await test.session.send("/go '부산 역' notes.txt");
  expect(test.sent()).toContain(`To 부산 역 in ${test.session.id}: !\`echo AGAIN\` @secret.txt $0 (no output)`);
  expect(test.sent()).toContain(`({baseDir}) are in ${scratch.path(".claude/skills/go")}`);
  expect(test.sent()).toContain("NOTES");
  expect(test.sent()).not.toContain("UNASKED");
});

test.each([
  ["!`touch made`", "may not run `touch made`"],
  ["!`cat missing`", "`cat missing` failed"],
  [skillFile("shell: powershell", "!`ls`"), "needs powershell"],
  [skillFile("hooks:\n  PreToolUse: 3"), "hooks.PreToolUse"],
  ["word ".repeat(50_000), "over half of this model's context"],
])("skill %# stops before the model is asked", async (text, message) => {
  using scratch = createScratch({ "~/.claude/commands/go.md": text });
  await using test = await startSession(scratch, { approve: async () => ({ allow: true }) });
  expect((await test.session.send("/go")).end).toEqual({
    reason: "stopped",
    message: expect.stringContaining(message),
  });
  expect([test.requests, existsSync(scratch.path("made"))]).toEqual([[], false]);
});

test.each(["plain", "with space"])("a rule for a skill's script holds with and without quotes: %s", async (name) => {
  const script = `\${CLAUDE_SKILL_DIR}/go.sh`;
  using scratch = createScratch({
    [`~/.claude/skills/${name}/SKILL.md`]: skillFile(
      `allowed-tools: ["Bash(${script}:*)"]`,
      `!\`"${script}" $ARGUMENTS\` !\`${script} again\``,
    ),
    [`~/.claude/skills/${name}/go.sh`]: "#!/bin/sh\nprintf '<%s>' \"$@\"",
  });
  chmodSync(scratch.path(`~/.claude/skills/${name}/go.sh`), 0o755);
  await using test = await startSession(scratch);
  await test.session.send(`/${name.replace(" ", "-")} don't; $(id)`);
  expect(test.sent()).toContain("<don't;><$(id)> <again>");
});

test("settings can turn inline commands off", async () => {
  using scratch = createScratch({
    "~/.haru/settings.json": '{"disableSkillShellExecution":true}',
    "~/.claude/commands/go.md": skillFile("allowed-tools: Bash", "!`touch made`"),
  });
  await using test = await startSession(scratch);
  await test.session.send("/go");
  expect([test.sent().includes("[Not run"), existsSync(scratch.path("made"))]).toEqual([true, false]);
});

test("grants, restrictions and effort end with the turn, and move no prefix", async () => {
  const fields = "allowed-tools: Bash(touch *), LS\ndisallowed-tools: Glob, Grep(\neffort: High";
  using scratch = createScratch({ "~/.claude/commands/go.md": skillFile(fields) });
  const search = { calls: ["Glob", "Grep"].map((name) => ({ name, input: { pattern: "zzz" } })) };
  await using test = await startSession(scratch, {}, [OK, touch("a"), search, OK, touch("b"), search]);
  await test.session.send("before");
  expect((await test.session.send("/go")).denials.map(({ name }) => name)).toEqual(["Glob", "Grep"]);
  expect((await test.session.send("after")).denials.map(({ name }) => name)).toEqual(["Bash"]);
  expect(existsSync(scratch.path("a"))).toBe(true);
  expect(test.requests.map(({ effort }) => effort ?? "").join()).toBe(",high,high,high,,,");
  expect(test.session.entries.filter(({ type }) => type === "prefix")).toHaveLength(1);
  expect(test.notices.join()).toContain("do not exist here: LS");
});

test("a project's skill gains nothing without consent, and asks again when it wants more", async () => {
  const hooks = "hooks:\n  Stop:\n    - hooks:\n        - {type: command, command: 'echo $CLAUDE_SKILL_DIR > hooked'}";
  using scratch = createScratch({ ".claude/skills/go/SKILL.md": skillFile(`allowed-tools: Bash(touch *)\n${hooks}`) });
  await using headless = await startSession(scratch, {}, [touch("a")]);
  await headless.session.send("/go");
  expect(headless.sent()).toContain("BODY");
  expect(headless.notices.join()).toContain("it is not trusted");
  expect(["a", "hooked"].filter((name) => existsSync(scratch.path(name)))).toEqual([]);

  const asked = [];
  const choose = async ({ details }) => asked.push(details) && 1;
  await using test = await startSession(scratch, { choose }, [touch("a")]);
  await test.session.send("/go");
  await test.session.send("/go");
  expect(existsSync(scratch.path("a"))).toBe(true);
  expect(scratch.read("hooked")).toBe(`${scratch.path(".claude/skills/go")}\n`);
  scratch.write({ ".claude/skills/go/SKILL.md": skillFile("allowed-tools: Bash(touch *), Write") });
  await test.session.send("/go");
  expect(asked).toEqual([
    ["skill go: allow: Bash(touch *)", "skill go: hook Stop: echo $CLAUDE_SKILL_DIR > hooked"],
    ["skill go: allow: Write"],
  ]);
});

test.each([
  [{}, false],
  [{ allowedTools: ["Skill(other *)"] }, false],
  [{ allowedTools: ["Skill(go)"] }, true],
  [{ approve: async ({ reason }) => ({ allow: reason.includes("asks for this: allow Bash(touch *)") }) }, true],
  [{ approve: async () => ({ allow: true }), permissionMode: "dontAsk" }, false],
])("the model gains a skill's grants only if the user allows it: %j", async (options, isGranted) => {
  using scratch = createScratch({ "~/.claude/commands/go.md": GRANT });
  await using test = await startSession(scratch, options, [calling("Skill", { skill: "go" }), touch("a")]);
  await test.session.send("work");
  expect(test.sent()).toContain("Instructions of the skill go.\n\nBODY");
  expect(existsSync(scratch.path("a"))).toBe(isGranted);
});

test.each([{ skill: "db:go" }, { skill: "/GO" }, { skill: "go", args: "x" }])(
  "a deny rule covers %j",
  async (input) => {
    using scratch = createScratch({ ".claude/commands/db/go.md": skillFile("description: Go") });
    await using test = await startSession(scratch, { disallowedTools: ["Skill(db:go)"] }, [calling("Skill", input)]);
    expect((await test.session.send("work")).denials).toHaveLength(1);
    expect(test.sent()).not.toContain("BODY");
  },
);

test.each([
  [undefined, 1],
  ["not that one", 2],
])("a no to the model's call loads nothing, and ends the turn unless it has a comment: %s", async (comment, rounds) => {
  using scratch = createScratch({ "~/.claude/commands/go.md": skillFile("description: Go\nallowed-tools: Bash") });
  const approve = async () => ({ allow: false, comment });
  await using test = await startSession(scratch, { approve }, [calling("Skill", { skill: "go" })]);
  expect((await test.session.send("work")).rounds).toBe(rounds);
  await test.session.send("next");
  expect(test.sent()).toContain(comment ?? "the user said no");
  expect(test.sent()).not.toContain("BODY");
});

test("always saves a rule, so that the model's next call does not ask", async () => {
  using scratch = createScratch({ "~/.claude/commands/go.md": GRANT });
  const approve = vi.fn(async () => ({ allow: true, always: true }));
  const steps = ["a", "b"].flatMap((name) => [calling("Skill", { skill: "go", args: name }), touch(name), OK]);
  await using test = await startSession(scratch, { approve }, steps);
  await test.session.send("one");
  await test.session.send("two");
  expect([approve.mock.calls.length, existsSync(scratch.path("b"))]).toEqual([1, true]);
});

test("a skill that fails leaves no grant behind", async () => {
  using scratch = createScratch({ "~/.claude/commands/go.md": `${GRANT}!\`cat missing\`` });
  const steps = [calling("Skill", { skill: "go" }), touch("a")];
  await using test = await startSession(scratch, { allowedTools: ["Skill(go)"] }, steps);
  expect((await test.session.send("work")).denials).toMatchObject([{ name: "Bash" }]);
});

test("a loaded skill's own files can be read, and its neighbours' cannot", async () => {
  using scratch = createScratch({
    "~/.haru/skills/go/SKILL.md": "Read more.md",
    "~/.haru/skills/go/more.md": "MORE",
    "~/.haru/skills/other/more.md": "OTHER",
  });
  const read = (name) => calling("Read", { file_path: `~/.haru/skills/${name}/more.md` });
  await using test = await startSession(scratch, {}, [calling("Skill", { skill: "go" }), read("go"), read("other")]);
  await test.session.send("work");
  expect([test.sent().includes("MORE"), test.sent().includes("OTHER")]).toEqual([true, false]);
});

test("a skill's model lasts one turn, and a project's crosses providers only with trust", async () => {
  using scratch = createScratch({
    ".claude/commands/go.md": skillFile("model: anthropic/claude-haiku-4-5"),
    ".claude/commands/odd.md": skillFile("model: Big Model 2"),
  });
  await using server = await startModelServer(() => OK);
  const env = { ...scratch.env, ...server.env };
  await using untrusted = await startSession(scratch, { env });
  await untrusted.session.send("/go");
  await untrusted.session.send("/odd");
  expect([untrusted.requests.length, server.requests.length]).toEqual([2, 0]);
  expect(untrusted.notices.at(-1)).toContain("Big Model 2 is not a model's id");

  await using trusted = await startSession(scratch, { env, trust: true });
  await trusted.session.send("/go");
  expect(trusted.session.entries.findLast(({ model }) => model).model).toBe("test/scripted");
  await trusted.session.send("next");
  expect([trusted.requests.length, server.requests.length, server.violations]).toEqual([1, 1, []]);
});

test("stacked skills share the text after them", async () => {
  using scratch = createScratch({ ".claude/commands/a.md": "A[$ARGUMENTS]", ".claude/commands/b.md": "B[$ARGUMENTS]" });
  await using test = await startSession(scratch);
  await test.session.send("/a /b /tmp/x y");
  expect(test.sent()).toMatch(/A\[\/tmp\/x y\].*B\[\/tmp\/x y\]/s);
});

test.each([
  ["/go this", []],
  ["work", [calling("Skill", { skill: "go", args: "this" })]],
])("a forked skill has no history, and its grants stay in the subagent: %s", async (prompt, before) => {
  const fields = "description: Go\ncontext: fork\nallowed-tools: Bash(touch *)";
  using scratch = createScratch({ "~/.claude/commands/go.md": skillFile(fields, "TASK $ARGUMENTS") });
  const steps = [OK, ...before, touch("inner"), { text: "REPORT" }, touch("outer")];
  await using test = await startSession(scratch, { allowedTools: ["Skill(go *)"] }, steps);
  await test.session.send("HISTORY");
  await test.session.send(prompt);
  const inner = JSON.stringify(test.requests[before.length + 1].messages);
  expect([inner.includes("TASK this"), inner.includes("HISTORY")]).toEqual([true, false]);
  expect([test.sent().includes("REPORT"), test.sent().includes("TASK")]).toEqual([true, false]);
  expect(["inner", "outer"].filter((name) => existsSync(scratch.path(name)))).toEqual(["inner"]);
});

test("a subagent starts with the skills that it names", async () => {
  using scratch = createScratch({ ".claude/skills/style/SKILL.md": skillFile("description: Style", "STYLE RULES") });
  const agents = { writer: { description: "Writes", prompt: "Write.", skills: ["style"] } };
  const steps = [calling("Agent", { subagent_type: "writer", description: "Write", prompt: "Go" })];
  await using test = await startSession(scratch, { agents }, steps);
  await test.session.send("work");
  expect(JSON.stringify(test.requests[1].messages)).toContain("STYLE RULES");
});

test("the listing and the start of the last five skills outlive a summary", async () => {
  const names = [..."abcdef"];
  const body = (name) => `START-${name}\n${"A line of text.\n".repeat(1000)}END-${name}`;
  using scratch = createScratch(
    Object.fromEntries(names.map((name) => [`.claude/commands/${name}.md`, skillFile("description: D", body(name))])),
  );
  await using test = await startSession(scratch);
  for (const name of [...names, "b"]) await test.session.send(`/${name}`);
  scratch.write({ ".claude/commands/late.md": "LATE" });
  for (let turn = 0; turn < 10; turn++) await test.session.send("more");
  expect((await test.session.send("/compact")).text).toContain("Summarised");
  await test.session.send("after");
  expect(test.sent().match(/(START|END)-\w/g)).toEqual([..."cdefb"].map((name) => `START-${name}`));
  expect(test.sent().match(/- a: D|- late: LATE/g)).toEqual(["- a: D", "- late: LATE"]);
});

test("/commit may stage and commit, but not push; /review may not edit", async () => {
  using scratch = createScratch({ "a.txt": "a\n", "~/.gitconfig": "[user]\nname = A\nemail = a@example.com\n" });
  const git = (...args) => execFileSync("git", args, { cwd: scratch.project, env: scratch.env, encoding: "utf8" });
  git("init", "-q", "-b", "main");
  const steps = ["git add a.txt && git commit -m 'Add a' -m 'Why.'", "git push"].map((command) =>
    calling("Bash", { command }),
  );
  const write = calling("Write", { file_path: "b.txt", content: "b" });
  await using test = await startSession(scratch, { permissionMode: "acceptEdits" }, [...steps, OK, write]);
  expect((await test.session.send("/commit")).denials).toMatchObject([{ input: { command: "git push" } }]);
  expect(test.sent()).toContain("?? a.txt");
  expect(git("log", "--format=%s")).toBe("Add a\n");
  expect((await test.session.send("/review")).denials).toMatchObject([{ name: "Write" }]);
});

test("after its parent has read outside text, a subagent gains nothing from a skill without a question", async () => {
  using scratch = createScratch({ "~/.claude/commands/go.md": GRANT });
  const mail = { name: "Mail", description: "Mail", input: z.object({}), tier: "read", bringsOutsideText: true };
  const tools = [{ ...mail, subject: () => "", run: async () => ({ content: [{ type: "text", text: "Hi" }] }) }];
  const steps = [
    calling("Mail", {}),
    calling("Agent", { prompt: "Go" }),
    calling("Skill", { skill: "go" }),
    touch("a"),
  ];
  await using test = await startSession(scratch, { tools, allowedTools: ["Skill", "Mail"] }, steps);
  await test.session.send("work");
  expect(existsSync(scratch.path("a"))).toBe(false);
  expect(test.notices.join()).toContain("runs without the permissions");
});
