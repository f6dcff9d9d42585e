import { mkdirSync, symlinkSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { ruleProblem } from "./rule.ts";
import { inEachMode, testJudge } from "./test-judge.ts";

const FREE = "allow allow allow allow allow";
const ASKED = "ask ask ask ask allow";
const GUARDED = "ask ask deny ask allow";

test.each([
  ["Read", "src/a.ts", FREE],
  ["Read", "..notes", FREE],
  ["Read", ".env.example", FREE],
  ["Read", "~/.haru/sessions/p/s/1.txt", FREE],
  ["Read", ".env", ASKED],
  ["Read", "api/.ENV.local", ASKED],
  ["Read", "certs/server.pem", ASKED],
  ["Read", "~/.haru/credentials.json", ASKED],
  ["Read", "../project-two/a.ts", ASKED],
  ["Write", "src/new/a.ts", "ask allow deny ask allow"],
  ["Write", ".claude/worktrees/w/a.ts", "ask allow deny ask allow"],
  ["Write", "../a.ts", GUARDED],
])("with no rules, %s %s", async (tool, path, expected) => {
  using scratch = createScratch();
  expect(await inEachMode((given) => testJudge(scratch).file(tool, path, given))).toBe(expected);
});

test.each([
  ...[".git/hooks/pre-commit", ".GIT/config", ".haru/settings.json", "sub/.agents/rules/a.md", "sub/.npmrc"],
  ...["~/.haru/settings.json", "~/.claude/settings.json", "~/.bashrc", "~/elsewhere/settings.json"],
])("a write to %s asks whatever is allowed", async (path) => {
  using scratch = createScratch();
  if (path.includes("elsewhere")) scratch.env.HARU_HOME = scratch.path("~/elsewhere");
  const judge = testJudge(scratch, { allow: ["Edit", "Write", "Bash", `Edit(${path})`] });
  expect(await inEachMode((given) => judge.file("Write", path, given))).toBe(GUARDED);
  expect(await judge.file("Write", path)).toMatchObject({ isFirm: true, rule: "built-in: protected paths" });
  const commands = [`echo x >> ${path}`, `echo x | tee ${path}`, `cp a ${path}`, `sed -i s/a/b/ ${path}`];
  commands.push(`sudo mv a ${path}`, `ln -sf a ${path}`, `dd if=a of=${path}`, `sort -o ${path} a`, `f=${path}; rm $f`);
  for (const command of commands) {
    const permission = await judge.bash(command, { mode: "acceptEdits" });
    expect(permission, command).toMatchObject({ verdict: "ask", rule: "built-in: protected paths" });
    expect(permission.always).toBeUndefined();
  }
});

test.each([
  // pattern, path, whether it covers the path as a deny rule, and as an allow rule
  ["a.txt", "deep/er/a.txt", true, true],
  ["a.txt", "aXtxt", false, false],
  ["*.log", "deep/x.log", true, true],
  ["./a.txt", "deep/a.txt", true, false],
  ["a.txt", "A.TXT", true, false],
  ["lib/**", "lib/x/y.ts", true, true],
  ["lib/**", "src/lib/y.ts", true, false],
  ["lib/**", "library/y.ts", false, false],
  ["lib/", "lib/y.ts", true, true],
  ["/lib/**", "src/lib/y.ts", false, false],
  ["src/*.ts", "src/x/y.ts", false, false],
  ["src/**/y.t?", "src/y.ts", true, true],
  ["v[0-9].md", "v1.md", true, true],
  ["app/(auth)/*", "app/(auth)/page.ts", true, true],
  ["~/notes/**", "~/notes/a.md", true, true],
  ["../shared/**", "../shared/a.md", true, true],
  ["//srv/**", "/srv/a", true, true],
  ["/srv/**", "/srv/a", false, false],
  ["한글.txt", "한글.txt".normalize("NFD"), true, true],
  ["* AM.png", "9.41\u202fAM.png", true, false],
  ["a\u00a0b", "a b", true, false],
  ["a[! ]b", "a\u00a0b", true, true],
  ["a[\u0080-\uffff]b", "a\u00a0b", true, true],
  ["[x-\u00a0]", "a", false, false],
  ["[\u00a0-\uffff]", "a", false, false],
])("Edit(%s) on %s", async (pattern, path, isDenied, isAllowed) => {
  using scratch = createScratch();
  const verdict = async (rules) => (await testJudge(scratch, rules).file("Write", path)).verdict;
  expect(await verdict({ deny: [`Edit(${pattern})`] })).toBe(isDenied ? "deny" : "ask");
  expect(await verdict({ allow: [`Edit(${pattern})`] })).toBe(isAllowed ? "allow" : "ask");
});

test("deny comes before ask, and ask before allow, in every mode, and the rule is named", async () => {
  using scratch = createScratch();
  const judge = testJudge(scratch, { allow: ["Edit", "Read"], ask: ["Read(*.md)"], deny: ["Read(a.md)"] });
  expect(await inEachMode((given) => judge.file("Read", "a.md", given))).toBe("deny deny deny deny deny");
  expect(await inEachMode((given) => judge.file("Read", "b.md", given))).toBe("ask ask ask ask ask");
  expect(await inEachMode((given) => judge.file("Edit", "c.ts", given))).toBe("allow allow deny allow allow");
  expect(await judge.file("Edit", "a.md")).toMatchObject({ verdict: "deny", rule: "Read(a.md) in settings.json" });
  expect((await judge.file("Edit", "c.ts")).rule).toBe("Edit in settings.json");
});

test("links are judged by where they lead, even when nothing is there yet", async () => {
  using scratch = createScratch({ "~/notes": "x", ".git/config": "", "vault.txt": "", "src/a": "", ".env": "" });
  mkdirSync(scratch.path("~/deep"));
  const links = {
    ...{ file: "../home/notes", folder: "../home/deep", dangling: "../home/absent", detour: "folder/../absent" },
    ...{
      "harmless.txt": ".git/config",
      alias: "vault.txt",
      "src/out": "../../home/notes",
      config: ".env",
      loop: "loop",
    },
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, scratch.path(name));
  const judge = testJudge(scratch, { deny: ["Read(vault.txt)"], allow: ["Edit(src/**)"] });
  for (const name of ["file", "folder/new/a.txt", "dangling", "detour", "harmless.txt", "src/out"]) {
    expect((await judge.file("Write", name, { mode: "acceptEdits" })).verdict, name).toBe("ask");
  }
  expect((await judge.file("Read", "config")).verdict).toBe("ask");
  expect((await judge.file("Read", "alias")).verdict).toBe("deny");
  expect((await judge.bash("cat folder/../notes")).reason).toContain(scratch.path("~/notes"));
  await expect(judge.file("Read", "loop")).rejects.toThrow("symbolic links");
});

test("a project reached through a link is still the project, and its rules still hold", async () => {
  using scratch = createScratch({ "a.ts": "", "vault.txt": "" });
  symlinkSync(scratch.project, scratch.path("~/work"));
  const judge = testJudge({ ...scratch, project: scratch.path("~/work") }, { deny: ["Read(/vault.txt)"] });
  expect((await judge.file("Write", "~/work/a.ts", { mode: "acceptEdits" })).verdict).toBe("allow");
  expect((await judge.file("Read", "vault.txt")).verdict).toBe("deny");
});

test("started in the home folder, haru's keys are still not free to read or search", async () => {
  using scratch = createScratch({ "~/.haru/credentials.json": "{}" });
  const judge = testJudge({ ...scratch, project: scratch.home });
  expect((await judge.file("Read", "~/.haru/credentials.json")).verdict).toBe("ask");
  expect((await judge.bash("grep -r key .")).verdict).toBe("ask");
  expect(judge.isWithheld(scratch.path("~/.haru/credentials.json"))).toBe(true);
  expect((await judge.file("Read", "~/notes.md")).verdict).toBe("allow");
});

test("an added directory is a working directory", async () => {
  using scratch = createScratch({ "~/lib/a.ts": "" });
  const judge = testJudge(scratch, {}, [scratch.path("~/lib")]);
  expect((await judge.bash("cat ~/lib/a.ts")).verdict).toBe("allow");
  expect((await judge.file("Edit", "~/lib/a.ts", { mode: "acceptEdits" })).verdict).toBe("allow");
});

test("only a rule that speaks of the secret lifts the default", async () => {
  using scratch = createScratch({ ".env": "", "~/notes": "" });
  const verdicts = async (allow) => {
    const judge = testJudge(scratch, { allow });
    const asked = [judge.file("Read", ".env"), judge.bash("cat .env"), judge.file("Read", "~/notes")];
    return [...(await Promise.all(asked)).map(({ verdict }) => verdict), judge.isWithheld(scratch.path(".env"))];
  };
  expect(await verdicts(["Read", "Read(**)", "Bash(cat *)", "Bash"])).toEqual(["ask", "ask", "allow", true]);
  expect(await verdicts(["Read(.env*)"])).toEqual(["allow", "allow", "ask", false]);
  expect(await verdicts(["Bash(cat .env)"])).toEqual(["ask", "allow", "ask", true]);
});

test.each([
  ["mcp__db", "mcp__db__drop", {}, "deny allow"],
  ["mcp__db__*", "mcp__db__drop", {}, "deny allow"],
  ["mcp__db", "mcp__dbx__drop", {}, "ask ask"],
  ["mcp__*", "mcp__db__drop", {}, "deny ask"],
  ["*", "Other", {}, "deny ask"],
  ["Task(Explore)", "Agent", { subagent_type: "Explore" }, "deny allow"],
  ["Agent(model:opus)", "Agent", { model: "opus" }, "deny ask"],
  ["Agent(model:*)", "Agent", {}, "ask ask"],
  ["Skill(ship)", "Skill", { skill: "ship", args: "now" }, "deny ask"],
  ["Skill(ship *)", "Skill", { skill: "ship", args: "now" }, "deny allow"],
  ["WebFetch(domain:A.test)", "WebFetch", { url: "https://a.test./x" }, "deny allow"],
  ["WebFetch(domain:a.test)", "WebFetch", { url: "https://a.test@b.test/" }, "ask ask"],
  ["WebFetch(domain:*.a.test)", "WebFetch", { url: "https://x.y.a.test" }, "deny allow"],
  ["WebFetch(domain:*.a.test)", "WebFetch", { url: "https://a.test" }, "ask ask"],
  ["WebFetch(domain:a.*)", "WebFetch", { url: "https://a.b.test" }, "ask ask"],
])("%s on %s %j, as a deny and as an allow", async (rule, name, input, expected) => {
  using scratch = createScratch();
  const verdict = async (rules) =>
    (await testJudge(scratch, rules).call({ name, tier: "destructive" }, { input })).verdict;
  expect(`${await verdict({ deny: [rule] })} ${await verdict({ allow: [rule] })}`).toBe(expected);
});

test("plan mode asks about an allowed tool that is not read-only, and a tool that touches nothing is free", async () => {
  using scratch = createScratch();
  const judge = testJudge(scratch, { allow: ["mcp__db"] });
  const write = (given) => judge.call({ name: "mcp__db__insert", tier: "write" }, {}, given);
  expect(await inEachMode(write)).toBe("allow allow ask allow allow");
  expect(await inEachMode((given) => judge.call({ name: "TaskStop", tier: "write" }, { paths: [] }, given))).toBe(FREE);
});

test("after outside text, an outward call asks in every mode unless a rule names its destination", async () => {
  using scratch = createScratch();
  const judge = testJudge(scratch, { allow: ["Send", "Send(*@*)", "Send(*@home.test)"] });
  const send = (subject) => (given) =>
    judge.call({ name: "Send", tier: "destructive", isOutward: true }, { subject }, { hasOutsideText: true, ...given });
  expect(await inEachMode(send("x@away.test"))).toBe("ask ask ask ask ask");
  expect(await inEachMode(send("x@home.test"))).toBe("allow allow ask allow allow");
  expect((await send("x@away.test")()).always).toEqual(["Send(x@away.test)"]);
  expect((await send("x@away.test")({ hasOutsideText: false })).verdict).toBe("allow");
});

test("a deny for every call hides the tool, and rules can be added", () => {
  using scratch = createScratch();
  const judge = testJudge(scratch, { deny: ["Bash(*)", "Read(a)", "mcp__db"] });
  const hidden = () => ["Bash", "Read", "mcp__db__x", "Write"].filter(judge.hides);
  expect(hidden()).toEqual(["Bash", "mcp__db__x"]);
  judge.add([{ behavior: "deny", text: "Edit", source: "test", anchor: "/" }]);
  expect(hidden()).toEqual(["Bash", "mcp__db__x", "Write"]);
});

test.each([
  ["Bash(git push *)", "Bash", { command: "ls && git -C . push origin" }, true],
  ["Bash(git push *)", "Bash", { command: "echo git push" }, false],
  ["Bash(git push *)", "Bash", { command: "$(which git) push" }, true],
  ["Edit(*.ts)", "Write", { file_path: "src/a.ts" }, true],
  ["Edit(*.ts)", "Write", { file_path: "src/a.md" }, false],
  ["Edit(*.ts)", "Read", { file_path: "src/a.ts" }, false],
])("a hook's condition %s on %s %j", async (rule, tool, input, expected) => {
  using scratch = createScratch();
  expect(await testJudge(scratch).matches(rule, tool, input)).toBe(expected);
});

test.each(["", "Bash(ls", "Bash()", "Bash(ls) x", "rm -rf", "Read(!a)", "WebFetch(https://a.test)"])(
  "%j is malformed",
  (text) => {
    using scratch = createScratch();
    expect(ruleProblem(text)).toBeTypeOf("string");
    expect(() => testJudge(scratch, { deny: [text] })).toThrow("settings.json");
  },
);
