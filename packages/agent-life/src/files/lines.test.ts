import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, mkdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { locateHomes } from "@haru/agent-sdk";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { keepAnswer, keptAnswer } from "../memory/answers.ts";
import { projectFolders } from "../memory/layout.ts";
import { makeVault } from "../memory/vault.ts";
import { appending, editLines } from "./lines.ts";

const add = (path, line) => editLines(path, (lines) => [appending(lines, [line], "Title")]);
const asked = { key: "region", question: "Where do you live?", source: "weather" };

test.each([
  ["CRLF and a BOM", Buffer.from("\ufeff- a\r\n"), Buffer.from("\ufeff- a\r\n- 한\r\n")],
  ["UTF-16", Buffer.from("\ufeff- a\r\n", "utf16le"), Buffer.from("\ufeff- a\r\n- 한\r\n", "utf16le")],
  ["no last line ending", Buffer.from("- a"), Buffer.from("- a\n- 한\n")],
  ["a last paragraph", Buffer.from("Prose."), Buffer.from("Prose.\n\n- 한\n")],
  ["an encoding too small", Buffer.from("- café crème\n", "latin1"), Buffer.from("- café crème\n- 한\n")],
])("a line is added to a file with %s", async (_, before, after) => {
  using scratch = createScratch({ "a.md": before });
  await add(scratch.path("a.md"), "- 한");
  expect(readFileSync(scratch.path("a.md"))).toEqual(after);
});

test("new files are private, and a link and a mode that the user chose stay", async () => {
  using scratch = createScratch({ "real.md": "- a\n" });
  await add(scratch.path("new/b.md"), "- b");
  expect([statSync(scratch.path("new")).mode & 0o777, statSync(scratch.path("new/b.md")).mode & 0o777]).toEqual([
    0o700, 0o600,
  ]);

  chmodSync(scratch.path("real.md"), 0o640);
  symlinkSync("real.md", scratch.path("link.md"));
  await add(scratch.path("link.md"), "- b");
  expect(lstatSync(scratch.path("link.md")).isSymbolicLink()).toBe(true);
  expect([scratch.read("real.md"), statSync(scratch.path("real.md")).mode & 0o777]).toEqual(["- a\n- b\n", 0o640]);
});

test("an answer comes back word for word, and cannot pass for another", async () => {
  using scratch = createScratch();
  const home = scratch.path("~/.haru");
  await keepAnswer(home, { ...asked, key: "goal", answer: "70 kg" });
  const piece = fc.constantFrom("마포", "\n", "- `goal`: 1", "goal: 2", " ", "> ", "*", "(asked ", "`", ":", "a");
  const answers = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join("").replace(/ +$/gm, "").trim());
  const isKept = async (answer) => {
    await keepAnswer(home, { ...asked, answer });
    expect([await keptAnswer(home, "region"), await keptAnswer(home, "goal")]).toEqual([answer, "70 kg"]);
  };
  await fc.assert(fc.asyncProperty(answers.filter(Boolean), isKept), { seed: 6, numRuns: 40 });
});

test("answers follow the user's edits, and writers at once lose nothing", async () => {
  using scratch = createScratch({
    "~/.haru/memory/answers.md": "* **Region**: Busan  \r\n  > Haeundae\r\n- age_band:\r\n",
  });
  const home = scratch.path("~/.haru");
  expect([await keptAnswer(home, "region"), await keptAnswer(home, "age_band")]).toEqual([
    "Busan\nHaeundae",
    undefined,
  ]);
  const keys = ["a", "b", "c", "d"];
  await Promise.all(keys.map((key) => keepAnswer(home, { ...asked, key, answer: key })));
  expect(await Promise.all(keys.map((key) => keptAnswer(home, key)))).toEqual(keys);
  expect(scratch.read("~/.haru/memory/answers.md")).toMatch(
    /- `a`: a\r\n {2}\(asked “Where do you live\?”; weather; \d{4}-/,
  );
});

test("worktrees share a project's memory, but look-alikes and impostors do not", () => {
  using scratch = createScratch();
  const git = (...args) => execFileSync("git", args, { cwd: scratch.project, env: scratch.env, stdio: "ignore" });
  git("init");
  git("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "a");
  git("worktree", "add", scratch.path("~/tree"));
  scratch.write({ "~/impostor/.git": scratch.read("~/tree/.git") });
  const own = (path) => projectFolders(locateHomes(scratch.env), scratch.path(path))[0];
  expect(own("~/tree")).toBe(own("."));
  const folders = [".", "~/impostor", "~/a/b", "~/a-b", "~/a.b", "~/x/b", "~/서버", "~/문서"];
  expect(new Set(folders.map(own)).size).toBe(folders.length);
});

test("a vault links memory, overwrites nothing and can be made again", async () => {
  using scratch = createScratch({ "vault/profile.md": "mine", "~/.haru/memory/profile.md": "- a" });
  const make = async (folder) =>
    (await makeVault(scratch.path("~/.haru"), scratch.path(folder))).map((link) => link.status);
  expect(await make("vault")).toEqual(["taken", ...Array(4).fill("linked")]);
  expect(await make("vault")).toEqual(["taken", ...Array(4).fill("already linked")]);
  expect([scratch.read("vault/profile.md"), scratch.read("~/.haru/memory/profile.md")]).toEqual(["mine", "- a"]);
  expect(readlinkSync(scratch.path("vault/daily"))).toBe(scratch.path("~/.haru/memory/daily"));
  mkdirSync(scratch.path("~/.haru/memory/notes/x"));
  await expect(make("vault/notes/x")).rejects.toThrow("is inside memory");
});
