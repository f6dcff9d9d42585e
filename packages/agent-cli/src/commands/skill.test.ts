import { existsSync, readdirSync } from "node:fs";
import { createScratch, finished, runHaru, spawnHaru, startTerminal } from "@haru/testkit";
import { expect, test, vi } from "vitest";

const skill = (id, manifest, body) => ({
  [`~/.haru/skills/${id}/skill.yaml`]: JSON.stringify({ id, runtime: "typescript", ...manifest }),
  [`~/.haru/skills/${id}/main.ts`]: `import * as fs from "node:fs";\nexport async function run(ctx, { args }) { ${body} }`,
});
const haru = (scratch, ...args) => runHaru(scratch, ["skill", ...args]);
const POST = skill(
  "post",
  {
    side_effect: true,
    required_env: ["TOKEN"],
    input: { schema: { properties: { to: { type: "string" } }, required: ["to"] } },
  },
  `console.log("posting");
  if (args.to === "crash") process.exit(1);
  return { status: args.to === "nobody" ? "error" : "ok", summary: args.to + " " + process.env.TOKEN.length };`,
);

test.each(["typescript", "python"])("a new %s skill validates, passes, runs, moves and goes", async (runtime) => {
  using scratch = createScratch();
  using other = createScratch();
  expect((await haru(scratch, "new", "hi", "--runtime", runtime)).code).toBe(0);
  expect(await haru(scratch, "validate", "hi")).toEqual({ code: 0, stdout: "hi is valid.\n", stderr: "" });
  expect(await haru(scratch, "test", "hi")).toMatchObject({ code: 0, stdout: expect.stringContaining("2 of 2") });
  expect(await haru(scratch, "run", "hi")).toEqual({
    code: 0,
    stdout: "Hello, world! This is greeting 1.\n",
    stderr: "",
  });
  expect((await haru(scratch, "new", "hi")).code).toBe(2);
  const listed = JSON.parse((await haru(scratch, "list", "--json")).stdout);
  expect(listed).toContainEqual(expect.objectContaining({ id: "hi", runtime, source: "user" }));

  await haru(scratch, "export", "hi");
  expect((await haru(other, "import", scratch.path("hi.tgz"))).stdout).toContain("Commands: /hi");
  const outcome = JSON.parse((await haru(other, "run", "hi", "--json", "--args", '{"name":"민아"}')).stdout);
  expect(outcome).toMatchObject({ status: "ok", summary: "Hello, 민아! This is greeting 2.", data: { count: 2 } });

  expect((await haru(other, "remove", "hi")).code).toBe(2);
  expect(readdirSync(other.path("~/.haru/skills"))).toEqual(["hi"]);
  expect((await haru(other, "remove", "hi", "-y")).code).toBe(0);
  expect(readdirSync(other.path("~/.haru/skills"))).toEqual([]);
});

test("the exit code and the receipt say how a run ended", async () => {
  using scratch = createScratch(POST);
  const post = (to) => haru(scratch, "run", "post", "--args", JSON.stringify({ to }));
  const lacking = await haru(scratch, "run", "post");
  expect(lacking).toMatchObject({ code: 2, stdout: "" });
  expect(lacking.stderr).toMatch(/--args '\{"to": …\}'.*haru skill env post TOKEN/s);

  await runHaru(scratch, ["skill", "env", "post", "TOKEN"], { stdin: "12345678\n" });
  expect(await post("mina")).toEqual({ code: 0, stdout: "⟦receipt: done⟧ post: mina 8\n", stderr: "posting\n" });
  expect(await post("nobody")).toMatchObject({ code: 1, stdout: "⟦receipt: failed⟧ post: nobody 8\n" });
  expect(await post("crash")).toMatchObject({ code: 4, stdout: expect.stringContaining("receipt: unknown") });
  scratch.write({ "~/.haru/settings.json": '{"permissions": {"deny": ["RunSkill(post)"]}}' });
  expect(await post("mina")).toMatchObject({ code: 3, stdout: expect.stringContaining("receipt: denied") });

  for (const args of [
    ["nothing"],
    ["post", "--args", "[]"],
    ["post", "--args", "{"],
    ["post", "--args", '{"to":{}}'],
  ]) {
    const { code, stdout } = await haru(scratch, "run", ...args, "--json");
    expect([code, JSON.parse(stdout).status]).toEqual([2, "error"]);
  }
});

test("in a terminal it asks for what is missing, and hides a secret", async () => {
  using scratch = createScratch(POST);
  await using terminal = startTerminal(scratch, ["skill", "run", "post"]);
  await terminal.waitFor(/\bto\b.*>/s);
  terminal.type("mina\r");
  await terminal.waitFor("needs TOKEN");
  terminal.type("hunter2-secret\r");
  await terminal.waitFor("mina 14");
  expect(terminal.raw()).not.toContain("hunter2");
});

test("a skill that it calls needs an approval of its own", async () => {
  const outer = skill("outer", {}, `return { summary: "inner is " + (await ctx.skills.run("inner")).status };`);
  using scratch = createScratch({ ...outer, ...skill("inner", {}, "return {};") });
  expect((await haru(scratch, "run", "outer")).stdout).toBe("inner is denied\n");
  await using terminal = startTerminal(scratch, ["skill", "run", "outer"]);
  await terminal.waitFor(/Also run the skill inner.*yes or no/s);
  terminal.type("y\r");
  expect(await terminal.waitFor("inner is ")).toContain("inner is ok");
});

test("an interrupt ends the skill's process", async () => {
  const body = `fs.writeFileSync(process.env.HOME + "/pid", String(process.pid)); await new Promise(() => setInterval(() => {}, 99));`;
  using scratch = createScratch(skill("slow", { side_effect: true }, body));
  const child = spawnHaru(scratch, ["skill", "run", "slow"]);
  await vi.waitUntil(() => existsSync(scratch.path("~/pid")) && scratch.read("~/pid"), 15_000);
  child.kill("SIGINT");
  expect(await finished(child)).toMatchObject({ code: 130, stdout: expect.stringContaining("receipt: unknown") });
  expect(() => process.kill(Number(scratch.read("~/pid")), 0)).toThrow();
});

test("validate names every problem and runs nothing", async () => {
  using scratch = createScratch({
    "draft/skill.yaml": `id: Bad Id\nruntime: typescript\ntimeout: soon\ninvocation: {patterns: ['go (?<where>.+)']}
examples: [{ai: {ghost: hi}}]`,
    "draft/main.ts": `require("node:fs").writeFileSync(process.env.HOME + "/ran", "");`,
  });
  const { code, stdout } = await haru(scratch, "validate", "draft");
  expect(code).toBe(1);
  expect(stdout.trim().split("\n")).toEqual(
    ["id:", "timeout:", "group where", "ghost", "no function run"].map((text) => expect.stringContaining(text)),
  );
  expect(existsSync(scratch.path("~/ran"))).toBe(false);
});

test("validate parses the entry file without running it", async () => {
  const mark = `import { writeFileSync } from "node:fs";\nwriteFileSync(process.env.HOME + "/ran", "");\nexport const m = () => 1;`;
  using scratch = createScratch({
    ...skill("ts", {}, "return {;"),
    ...skill("macro", {}, ""),
    "~/.haru/skills/macro/main.ts": `import { m } from "./m.ts" with { type: "macro" };\nexport const run = m();`,
    "~/.haru/skills/macro/m.ts": mark,
    "py/skill.yaml": "id: py\nruntime: python",
    "py/main.py": "import os\ndef run(ctx, input:\n",
  });
  expect(await haru(scratch, "validate", "ts")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^main.ts: line 2/),
  });
  expect(await haru(scratch, "validate", "py")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^main.py: line 2/),
  });
  expect((await haru(scratch, "validate", "macro")).code).toBe(0);
  expect(existsSync(scratch.path("~/ran"))).toBe(false);
});

test("a removed skill's history is in no file, the search index included", async () => {
  using scratch = createScratch();
  await haru(scratch, "new", "hi");
  await haru(scratch, "run", "hi", "--args", '{"name": "zanzibar"}');
  expect((await runHaru(scratch, ["memory", "search", "zanzibar"])).stdout).toContain("zanzibar");
  await haru(scratch, "remove", "hi", "-y");
  const files = readdirSync(scratch.home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  expect(files.filter(({ parentPath, name }) => scratch.read(`${parentPath}/${name}`).includes("zanzibar"))).toEqual(
    [],
  );
});

test("a test sees none of the real home, and leaves it alone", async () => {
  const manifest = {
    required_env: ["TOKEN"],
    memory: { read: true, write: true },
    ai_steps: ["one", "two"].map((id) => ({ id, purpose: "The same" })),
    examples: [
      {
        ai: { one: "1", two: "2" },
        expect: { data: { isExample: true, kept: null, said: "2", post: "denied", hasData: false, shared: 7 } },
      },
    ],
  };
  const body = `const hasData = fs.existsSync("data/real");
    const kept = (await ctx.memory.get("kept")) ?? null;
    await ctx.memory.set("kept", "test"); await ctx.history.append({ content: "x" });
    const post = (await ctx.skills.run("post", { to: "mina" })).status;
    const { shared } = await import("../_shared/value.ts");
    return { data: { isExample: process.env.TOKEN === "example-TOKEN", kept, said: (await ctx.ai.run("two", "")).text, post, hasData, shared } };`;
  using scratch = createScratch({
    ...POST,
    ...skill("probe", manifest, body),
    "~/.haru/skills/probe/data/real": "",
    "~/.haru/skills/_shared/value.ts": "export const shared = 7;",
    "~/.haru/memory/skill-memory/probe.json": '{"kept": "real"}',
  });
  const { stdout } = await runHaru(scratch, ["skill", "test", "probe"], { env: { TOKEN: "the-real-one" } });
  expect(stdout).toBe("pass  example 1\n1 of 1 example passed.\n");
  expect(scratch.read("~/.haru/memory/skill-memory/probe.json")).toBe('{"kept": "real"}');
  expect(readdirSync(scratch.path("~/.haru/skills/probe/data"))).toEqual(["real"]);
  expect(readdirSync(scratch.env.TMPDIR).filter((name) => name.startsWith("haru-skill"))).toEqual([]);
});

test.each([
  [[], "there is none"],
  [[{ expect: { status: "ok", data: {} } }], "checks nothing"],
  [[{ expect: { summary_includes: "three" } }], 'lacks "three"'],
  [[{ expect: { data: { list: [1] } } }], "does not hold"],
  [[{ expect: { status: "skipped" } }], "is ok, not skipped"],
])("the examples %j fail", async (examples, cause) => {
  using scratch = createScratch(skill("two", { examples }, `return { summary: "two", data: { list: [1, 2] } };`));
  const { code, stdout, stderr } = await haru(scratch, "test", "two");
  expect(code).toBe(1);
  expect(stdout + stderr).toContain(cause);
});

test("a built-in skill's examples run, away from the user's own list", async () => {
  using scratch = createScratch();
  expect(await haru(scratch, "test", "todo")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^pass {2}\w/) });
  expect(existsSync(scratch.path("~/.haru/memory"))).toBe(false);
});

test("revoke takes back a skill's own allow rule, and no other", async () => {
  const settings = JSON.stringify({ permissions: { allow: ["RunSkill(post)", "Read"] } });
  using scratch = createScratch({ ...POST, "~/.haru/settings.json": settings });
  expect((await haru(scratch, "revoke", "post")).code).toBe(0);
  expect(JSON.parse(scratch.read("~/.haru/settings.json")).permissions.allow).toEqual(["Read"]);
  expect((await haru(scratch, "revoke", "psot")).code).toBe(2);
});
