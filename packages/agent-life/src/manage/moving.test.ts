import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { storeVariable } from "../programs/variables.ts";
import { unpack } from "./archive.ts";
import { filesOf } from "./files.ts";
import { exportSkill, importSkill, planRemoval } from "./index.ts";
import { install } from "./install.ts";

const SKILLS = "~/.haru/skills";
const MEMORY = "~/.haru/memory/skill-memory/diary.json";
const KEEP = { replaces: false };
const homeOf = (scratch) => ({ haruHome: scratch.path("~/.haru"), env: scratch.env, locale: "en" });
const skill = (folder, id = "diary", code = "// ../_shared/util.ts") => ({
  [`${folder}/skill.yaml`]: `id: ${id}\nruntime: typescript\nrequired_env: [TOKEN]\nmemory: {namespace: diary, write: true}`,
  [`${folder}/main.ts`]: `${code}\nexport function run() {}`,
});
async function exported(scratch, withData = true) {
  const file = scratch.path("out.tgz");
  await exportSkill(homeOf(scratch), "diary", { file, withData, overwrites: true });
  return file;
}

test("an archive has the rows of a database in use, its memory and _shared, and nothing of this machine", async () => {
  using from = createScratch({
    ...skill(`${SKILLS}/diary`),
    ...Object.fromEntries(
      [".env", "data/token.json", "node_modules/a/a.js", ".venv/b", "data/일기.md", "empty"].map((name) => [
        `${SKILLS}/diary/${name}`,
        "",
      ]),
    ),
    [`${SKILLS}/_shared/util.ts`]: "shared",
    [MEMORY]: '{"goal": 60}',
  });
  symlinkSync(from.path(MEMORY), from.path(`${SKILLS}/diary/link`));
  const live = new DatabaseSync(from.path(`${SKILLS}/diary/data/history.db`));
  live.exec("PRAGMA journal_mode = WAL; PRAGMA user_version = 1; CREATE TABLE t (n); INSERT INTO t VALUES (1)");
  live.exec("BEGIN; INSERT INTO t VALUES (2)");
  const file = await exported(from);
  live.close();
  const code = ["_shared/util.ts", "diary/empty", "diary/main.ts", "diary/skill.yaml", "haru-skill.json"];
  expect([...(await unpack(file)).keys()].sort()).toEqual(
    [...code, "diary/data/history.db", "diary/data/일기.md"].sort(),
  );

  using to = createScratch();
  expect(await importSkill(homeOf(to), file, KEEP)).toContain("  Variables: TOKEN");
  const copy = new DatabaseSync(to.path(`${SKILLS}/diary/data/history.db`));
  expect(copy.prepare("SELECT n, user_version FROM t, pragma_user_version").all()).toEqual([{ n: 1, user_version: 1 }]);
  copy.close();
  expect([to.read(MEMORY), to.read(`${SKILLS}/_shared/util.ts`)]).toEqual(['{"goal": 60}', "shared"]);

  const bare = await unpack(await exported(from, false));
  expect([...bare.keys()].sort()).toEqual(code);
  expect(`${bare.get("haru-skill.json").bytes}`).not.toContain("goal");
});

test("data that is linked from elsewhere is exported too", async () => {
  using scratch = createScratch({ ...skill(`${SKILLS}/diary`), "disk/rows": "far" });
  symlinkSync(scratch.path("disk"), scratch.path(`${SKILLS}/diary/data`));
  expect(`${(await unpack(await exported(scratch))).get("diary/data/rows").bytes}`).toBe("far");
});

test("a secret that the skill wrote down, or a namespace that it shares, is not exported", async () => {
  using scratch = createScratch({ ...skill(`${SKILLS}/diary`), [MEMORY]: '{"cached": "s3cret-value"}' });
  await storeVariable(scratch.path("~/.haru"), "diary", "TOKEN", "s3cret-value");
  await expect(exported(scratch)).rejects.toThrow("diary.json holds the value of TOKEN");
  expect(existsSync(scratch.path("out.tgz"))).toBe(false);
  scratch.write(skill(`${SKILLS}/twin`, "twin"));
  expect(`${(await unpack(await exported(scratch))).get("haru-skill.json").bytes}`).not.toContain("cached");
});

test("an import replaces nothing unasked, and never replaces data", async () => {
  using scratch = createScratch({
    ...skill(`${SKILLS}/my-diary`),
    [`${SKILLS}/my-diary/data/rows`]: "mine",
    [`${SKILLS}/my-diary/.env`]: "mine",
    [`${SKILLS}/my-diary/old.ts`]: "",
    [`${SKILLS}/_shared/util.ts`]: "mine",
    ...skill("sin/diary", "diary", "// theirs, with _shared"),
    "sin/diary/data/rows": "theirs",
    "sin/_shared/util.ts": "theirs",
  });
  const source = scratch.path("sin/diary");
  await expect(importSkill(homeOf(scratch), source, KEEP)).rejects.toThrow("the skill diary, _shared/util.ts");
  expect(scratch.read(`${SKILLS}/_shared/util.ts`)).toBe("mine");
  await importSkill(homeOf(scratch), source, { replaces: true });
  expect(readdirSync(scratch.path(SKILLS)).sort()).toEqual(["_shared", "my-diary"]);
  expect(readdirSync(scratch.path(`${SKILLS}/my-diary`)).sort()).toEqual([".env", "data", "main.ts", "skill.yaml"]);
  expect(scratch.read(`${SKILLS}/my-diary/main.ts`)).toContain("theirs");
  expect([scratch.read(`${SKILLS}/my-diary/data/rows`), scratch.read(`${SKILLS}/_shared/util.ts`)]).toEqual([
    "mine",
    "theirs",
  ]);
});

test("a bad archive or folder installs nothing", async () => {
  using scratch = createScratch({
    ...skill("in/diary"),
    "in/diary/long": "x".repeat(9000),
    outside: "",
    "text.tgz": "hello",
  });
  const tar = (name, ...args) => {
    execFileSync("tar", ["-cf", scratch.path(name), "-C", scratch.path("in"), ...args], { stdio: "ignore" });
    return scratch.path(name);
  };
  const refuses = (source, cause) => expect(importSkill(homeOf(scratch), source, KEEP)).rejects.toThrow(cause);
  await refuses(tar("up.tar", "-P", "diary", "../outside"), "leads out");
  await refuses(tar("root.tar", "-P", "diary", scratch.path("outside")), "leads out");
  await refuses(scratch.path("text.tgz"), "not a tar archive");
  truncateSync(tar("cut.tar", "diary/skill.yaml", "diary/main.ts", "diary/long"), 6000);
  await refuses(scratch.path("cut.tar"), "cannot be imported");
  const good = tar("good.tgz", "-z", "./diary");

  symlinkSync(scratch.path("outside"), scratch.path("in/diary/link"));
  await refuses(tar("link.tar", "diary"), "is a link");
  await refuses(scratch.path("in/diary"), "unlike link");
  truncateSync(scratch.path("in/diary/long"), 300 * 2 ** 20);
  await refuses(scratch.path("in/diary"), "256 MiB at most");
  expect(existsSync(scratch.path(SKILLS))).toBe(false);
  await importSkill(homeOf(scratch), good, KEEP);
  expect(scratch.read(`${SKILLS}/diary/long`)).toHaveLength(9000);
});

test("an installation that fails halfway is undone", async () => {
  using scratch = createScratch({ "~/.haru/first": "old", "~/.haru/file": "" });
  const others = filesOf({ first: "new", "file/below": "" });
  await expect(install(homeOf(scratch), { id: "a", files: filesOf({ "skill.yaml": "" }), others })).rejects.toThrow();
  expect([scratch.read("~/.haru/first"), readdirSync(scratch.path(SKILLS))]).toEqual(["old", []]);
});

test("removal takes secrets and its allow rule, and the memory with its last user", async () => {
  using scratch = createScratch({
    ...skill(`${SKILLS}/diary`),
    ...skill(`${SKILLS}/twin`, "twin"),
    [MEMORY]: "{}",
    "~/.haru/settings.json": JSON.stringify({ permissions: { allow: ["RunSkill(diary)", "RunSkill(twin)"] } }),
  });
  const home = homeOf(scratch);
  for (const id of ["diary", "twin"]) await storeVariable(home.haruHome, id, "TOKEN", `of-${id}`);

  await (await planRemoval(home, "diary")).carryOut();
  expect(JSON.parse(scratch.read("~/.haru/credentials.json")).skills).toEqual({ twin: { TOKEN: "of-twin" } });
  expect(JSON.parse(scratch.read("~/.haru/settings.json")).permissions.allow).toEqual(["RunSkill(twin)"]);
  expect(existsSync(scratch.path(MEMORY))).toBe(true);
  await (await planRemoval(home, "twin")).carryOut();
  expect([existsSync(scratch.path(MEMORY)), readdirSync(scratch.path(SKILLS))]).toEqual([false, []]);
});
