import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { estimateTokens, textOf } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { calling, skillFile, startSession } from "./test-session.ts";

const described = (text) => skillFile(`description: ${text}`, `${text} body`);
const found = async ({ session }) => {
  await session.send("/reload-skills");
  const own = session.host.skills.list().filter(({ path }) => path);
  return Object.fromEntries(own.map(({ name, description }) => [name, description]));
};

test("skills come from every place, and the stronger of two with one name wins", async () => {
  using scratch = createScratch({
    ".git/HEAD": "",
    "../.claude/skills/above/SKILL.md": described("above the repository"),
    "~/.haru/skills/a/SKILL.md": described("haru"),
    "~/.haru/skills/program/skill.yaml": "name: program",
    "~/.claude/skills/a/SKILL.md": described("claude"),
    "~/.agents/skills/b/skill.md": described("user"),
    "~/.claude/commands/c.md": described("user command"),
    ".claude/skills/c/SKILL.md": described("project"),
    ".agents/skills/d/SKILL.md": described("agents"),
    ".claude/skills/d/SKILL.md": described("claude"),
    "app/.claude/commands/d.md": described("command"),
    "app/.claude/skills/e/SKILL.md": described("near"),
    ".claude/skills/e/SKILL.md": described("far"),
    ".claude/skills/e/commands/support.md": "support",
    ".claude/skills/mail/Mail Sorter/SKILL.md": described("category"),
    ".claude/commands/db/seed.md": "# Seed it",
    ".claude/commands/review.md": "Our review",
    "~/lib/.claude/skills/f/SKILL.md": described("added"),
  });
  await using test = await startSession(scratch, { cwd: scratch.path("app"), addDirs: ["~/lib"] });
  expect(await found(test)).toEqual({
    a: "haru",
    b: "user",
    c: "user command",
    d: "agents",
    e: "near",
    f: "added",
    "Mail-Sorter": "category",
    "db:seed": "Seed it",
    review: "Our review",
  });
  await test.session.send("/seed");
  expect(test.sent()).toContain("skill db:seed");
  expect(test.notices).toEqual([]);

  await using bare = await startSession(scratch, { bare: true });
  expect(await found(bare)).toEqual({});
});

test("a plugin's skills have its prefix, and their bare names while those are free", async () => {
  using scratch = createScratch({
    "~/p/.claude-plugin/plugin.json": '{"name":"mail"}',
    "~/p/skills/sorter/SKILL.md": skillFile("name: Mail Sorter", `In \${CLAUDE_PLUGIN_ROOT}`),
    "~/p/commands/commit.md": "PLUGIN COMMIT",
  });
  await using test = await startSession(scratch, { pluginDirs: [scratch.path("~/p")], bare: true });
  expect(Object.keys(await found(test))).toEqual(["mail:Mail-Sorter", "mail:commit"]);
  const aliases = (name) => test.session.commands.find((command) => command.name === name).aliases;
  expect(aliases("mail:Mail-Sorter")).toEqual(["mail:sorter", "Mail-Sorter", "sorter"]);
  expect(aliases("mail:commit")).toEqual([]);
  await test.session.send("/sorter");
  expect(test.sent()).toContain(`In ${scratch.path("~/p")}`);
});

test("each bad file is named once, and the rest load however they were saved", async () => {
  const text = "\ufeff---\r\ndescription: 한글\r\n---\r\nBody";
  using scratch = createScratch({
    ".claude/commands/crlf.md": text,
    ".claude/commands/wide.md": Buffer.from(text, "utf16le"),
    ".claude/commands/long.md": Buffer.from(text + "\n본문".repeat(2000), "utf16le"),
    ".claude/commands/late.md": skillFile(`description: No\nlicense: ${"x".repeat(3000)}\nwhen_to_use: end lost`),
    ".claude/commands/huge.md": "x".repeat(2 ** 20 + 1),
    ".claude/commands/binary.md": Buffer.from([1, 2, 0, 0, 0, 3]),
    ".claude/commands/empty.md": "\n",
    ".claude/commands/open.md": "---\ndisallowed-tools: Bash\nBody",
    ".claude/commands/code.md": "---js\n{ a: (globalThis.ran = true) }\n---\n",
  });
  execFileSync("mkfifo", [scratch.path(".claude/commands/pipe.md")]);
  symlinkSync("nowhere", scratch.path(".claude/commands/dead.md"));
  symlinkSync(".", scratch.path(".claude/commands/loop"));
  await using test = await startSession(scratch);
  await test.session.send("hello");
  expect(await found(test)).toMatchObject({ crlf: "한글", wide: "한글", long: "한글", late: "No end lost" });
  expect(globalThis).not.toHaveProperty("ran");
  expect(test.notices.map((notice) => notice.replace(/.*commands\//, "")).sort()).toEqual([
    "binary.md: it is not text.",
    "dead.md: it is a link to nothing.",
    "empty.md: it is empty.",
    "huge.md: it is larger than 1 MB.",
    "open.md: its front matter must stand between two lines of `---`.",
    "pipe.md: it is not a file.",
  ]);
});

test("a project's links leave it only with consent, and each target loads once", async () => {
  using scratch = createScratch({
    ".agents/skills/own/SKILL.md": described("own"),
    ".env": "KEY=1",
    "~/outside/SKILL.md": described("outside"),
  });
  mkdirSync(scratch.path(".claude/commands"), { recursive: true });
  symlinkSync("../.agents/skills", scratch.path(".claude/skills"));
  symlinkSync("../../.env", scratch.path(".claude/commands/env.md"));
  symlinkSync(scratch.path("~/outside"), scratch.path(".agents/skills/out"));
  await using refused = await startSession(scratch);
  expect(await found(refused)).toEqual({ own: "own" });
  expect(refused.notices.join()).toMatch(/outside the project.*may hold secrets/);

  rmSync(scratch.path(".claude/commands/env.md"));
  await using agreed = await startSession(scratch, { choose: async () => 1 });
  expect(await found(agreed)).toEqual({ out: "outside", own: "own" });
  await using later = await startSession(scratch);
  expect(await found(later)).toEqual({ out: "outside", own: "own" });
});

test("nothing behind a link that leaves the project is looked at", async () => {
  using scratch = createScratch({
    "~/notes/diary.md": "A",
    "~/notes/deep/health.md": "B",
    ".claude/commands/a.md": "A",
  });
  symlinkSync(scratch.path("~/notes"), scratch.path(".claude/commands/out"));
  await using test = await startSession(scratch);
  expect(await found(test)).toEqual({ a: "A" });
  expect(test.notices).toEqual([expect.stringMatching(/commands\/out: it leads outside the project/)]);
});

test("a link to a folder of the project opens no way to the links in it", async () => {
  using scratch = createScratch({ "~/diary.md": "A", "docs/a.md": "A", ".claude/settings.json": "{}" });
  symlinkSync("../docs", scratch.path(".claude/commands"));
  symlinkSync(scratch.path("~/diary.md"), scratch.path("docs/b.md"));
  await using test = await startSession(scratch);
  expect(await found(test)).toEqual({ a: "A" });
});

test("a session opens before its skills are read, and says when they are there", async () => {
  using scratch = createScratch({ ".claude/commands/late.md": "Late" });
  await using test = await startSession(scratch);
  let names = [];
  test.session.subscribe(({ type }) => {
    if (type === "changed") names = test.session.commands.map(({ name }) => name);
  });
  await vi.waitFor(() => expect(names).toContain("late"), 5000);
});

test("changes reach the model as new messages, once, and the prefix stays", async () => {
  using scratch = createScratch({ ".claude/commands/a.md": described("ONE"), ".claude/commands/b.md": described("B") });
  await using test = await startSession(scratch);
  await test.session.send("first");
  scratch.write({ ".claude/commands/a.md": described("TWO"), ".claude/commands/c.md": described("NEW") });
  rmSync(scratch.path(".claude/commands/b.md"));
  await test.session.send("second");
  await test.session.send("third");
  const [first, second, third] = test.requests;
  expect({ ...third, messages: third.messages.slice(0, first.messages.length) }).toEqual(first);
  expect(textOf(second.messages.at(-2))).toContain("changed:\n- a: TWO\n- c: NEW\nThese skills are gone: b\n");
  expect(third.messages.length).toBe(second.messages.length + 2);

  await test.session.close();
  await using resumed = await startSession(scratch, { continue: true });
  await resumed.session.send("fourth");
  expect(resumed.requests[0].messages.length).toBe(third.messages.length + 2);
});

test("touching a file brings the skills of its folders and of matching paths", async () => {
  using scratch = createScratch({
    ".claude/skills/deploy/SKILL.md": described("ROOT"),
    ".claude/skills/sql/SKILL.md": skillFile("description: SQL\npaths: **/*.sql"),
    "apps/web/.claude/skills/deploy/SKILL.md": described("WEB"),
    "apps/web/src/a.sql": "select 1",
  });
  await using test = await startSession(scratch, {}, [calling("Read", { file_path: "apps/web/src/a.sql" })]);
  await test.session.send("go");
  expect(JSON.stringify(test.requests[0].messages)).not.toMatch(/SQL|WEB/);
  expect(test.sent()).toContain("- sql: SQL\n- apps:web:deploy: WEB");
});

test("flags and skillOverrides decide who sees a skill", async () => {
  const skillOverrides = { brief: "name-only", mine: "user-invocable-only", gone: "off", commit: "off" };
  using scratch = createScratch({
    "~/.haru/settings.json": JSON.stringify({ skillOverrides }),
    ...Object.fromEntries(["brief", "mine", "gone"].map((name) => [`.claude/commands/${name}.md`, described("TEXT")])),
    ".claude/commands/manual.md": skillFile("disable-model-invocation: true"),
    ".claude/commands/auto.md": skillFile("description: Auto\nuser-invocable: false"),
  });
  await using test = await startSession(scratch, {}, [calling("Skill", { skill: "manual" })]);
  await test.session.send("go");
  expect(test.sent()).toContain("start:\n- auto: Auto\n- brief\n</");
  expect(test.sent()).toContain("Only the user can start manual");
  const typed = test.session.commands
    .filter(({ name, origin }) => origin || /^(commit|review)$/.test(name))
    .map(({ name }) => name);
  expect(typed).toEqual(["brief", "manual", "mine", "review"]);
  expect((await test.session.send("/skills auto")).text).toBe("auto  project  model only  Auto");
});

test("the listing keeps to its budget, and a search finds what it left out", async () => {
  const many = Array.from({ length: 400 }, (_, n) => [
    `~/.claude/commands/tool-${n}.md`,
    described("Does. ".repeat(50)),
  ]);
  using scratch = createScratch({
    ...Object.fromEntries(many),
    "~/.claude/commands/zebra.md": described("Converts invoices"),
    ".claude/commands/ours.md": described("The project's own"),
  });
  await using test = await startSession(scratch, {}, [calling("Skill", { skill: "?", args: "invoice" })]);
  await test.session.send("go");
  const listing = test.requests[0].messages.map(textOf).find((text) => text.includes("- ours: The project's own"));
  expect(estimateTokens(listing)).toBeLessThanOrEqual(1000);
  expect(listing).toMatch(/and \d+ more/);
  expect(listing).not.toContain("zebra");
  expect(test.sent()).toContain("The closest skills:\n- zebra: Converts invoices");
});

test("this repository's own skills load", async () => {
  using scratch = createScratch();
  const cwd = fileURLToPath(new URL("../../../..", import.meta.url));
  await using test = await startSession(scratch, { cwd, persist: false });
  expect(Object.keys(await found(test))).toEqual(readdirSync(`${cwd}/.agents/skills`).sort());
  expect(test.notices).toEqual([]);
});

const MARKETPLACE = fileURLToPath(new URL("../../../../../shared/data/marketplace", import.meta.url));

test.skipIf(!existsSync(MARKETPLACE))("every skill and command of a real marketplace loads", async () => {
  using scratch = createScratch();
  const pluginDirs = ["plugins", "external_plugins"].flatMap((folder) =>
    readdirSync(`${MARKETPLACE}/${folder}`).map((name) => `${MARKETPLACE}/${folder}/${name}`),
  );
  await using test = await startSession(scratch, { pluginDirs, strictMcpConfig: true });
  await test.session.host.skills.ready();
  const skills = test.session.host.skills.list().filter(({ path }) => path);
  const files = readdirSync(MARKETPLACE, { recursive: true })
    .filter((path) => /^[^/]+\/[^/]+\/(skills\/[^/]+\/SKILL|commands\/[^/]+)\.md$/.test(path))
    .map((path) => realpathSync(`${MARKETPLACE}/${path}`));
  expect(files.length).toBeGreaterThan(10);
  expect(skills.map(({ path }) => path).sort()).toEqual(files.sort());
  expect(skills.filter(({ description }) => /^$|^[>|"-]/.test(description))).toEqual([]);
});
