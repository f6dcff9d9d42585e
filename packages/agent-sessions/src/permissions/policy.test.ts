import { mkdirSync, symlinkSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { permit } from "./policy.ts";

async function verdict(scratch, tier, name, mode, project = scratch.project) {
  const places = { project, haruHome: scratch.path("~/.haru"), outputDir: scratch.path("~/.haru/sessions/p/s") };
  return (await permit({ tier, paths: name && [scratch.path(name)] }, mode, places)).verdict;
}

test.each([
  // tier, path, then the verdict in: default, acceptEdits, plan, bypassPermissions
  ["read", "src/a.ts", "allow allow allow allow"],
  ["read", "..notes", "allow allow allow allow"],
  ["read", "~/.haru/sessions/p/s/1.txt", "allow allow allow allow"],
  ["read", "~/.haru/credentials.json", "ask ask ask allow"],
  ["read", "../project-two/a.ts", "ask ask ask allow"],
  ["write", "src/new/a.ts", "ask allow deny allow"],
  ["write", ".claude/worktrees/w/a.ts", "ask allow deny allow"],
  ["write", "../a.ts", "ask ask deny allow"],
  ["write", ".git/hooks/pre-commit", "ask ask deny allow"],
  ["write", ".GIT/config", "ask ask deny allow"],
  ["write", ".haru/settings.json", "ask ask deny allow"],
  ["write", "sub/.agents/rules/a.md", "ask ask deny allow"],
  ["write", "sub/.npmrc", "ask ask deny allow"],
  ["write", undefined, "ask ask ask allow"],
  ["destructive", undefined, "ask ask ask allow"],
])("%s %s", async (tier, name, expected) => {
  using scratch = createScratch();
  const modes = ["default", "acceptEdits", "plan", "bypassPermissions"];
  expect((await Promise.all(modes.map((mode) => verdict(scratch, tier, name, mode)))).join(" ")).toBe(expected);
});

test("links are judged by where they lead, even when nothing is there yet", async () => {
  using scratch = createScratch({ "~/secret": "x", ".git/config": "" });
  mkdirSync(scratch.path("~/deep"));
  symlinkSync(scratch.path("~/secret"), scratch.path("file"));
  symlinkSync(scratch.path("~/deep"), scratch.path("folder"));
  symlinkSync(scratch.path("~/absent"), scratch.path("dangling"));
  symlinkSync("folder/../absent", scratch.path("detour"));
  symlinkSync(".git/config", scratch.path("harmless.txt"));
  expect(await verdict(scratch, "read", "file", "default")).toBe("ask");
  for (const name of ["file", "folder/new/a.txt", "dangling", "detour", "harmless.txt"]) {
    expect(await verdict(scratch, "write", name, "acceptEdits"), name).toBe("ask");
  }
});

test("a loop of links is an error", async () => {
  using scratch = createScratch();
  symlinkSync("loop", scratch.path("loop"));
  await expect(verdict(scratch, "read", "loop", "default")).rejects.toThrow("symbolic links");
});

test("a project reached through a link is still the project", async () => {
  using scratch = createScratch({ "a.ts": "" });
  symlinkSync(scratch.project, scratch.path("~/work"));
  expect(await verdict(scratch, "write", "~/work/a.ts", "acceptEdits", scratch.path("~/work"))).toBe("allow");
});

test("started in the home folder, haru's keys are still not free to read or search", async () => {
  using scratch = createScratch({ "~/.haru/credentials.json": "{}" });
  expect(await verdict(scratch, "read", "~/.haru/credentials.json", "default", scratch.home)).toBe("ask");
  expect(await verdict(scratch, "read", scratch.home, "default", scratch.home)).toBe("ask");
  expect(await verdict(scratch, "read", "~/notes.md", "default", scratch.home)).toBe("allow");
});
