import { chmodSync, existsSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { afterAll, expect, test } from "vitest";
import { shell, testJudge } from "../test-judge.ts";

const history = createScratch({ "vault.txt": "MARKER\n", "src/a.txt": "1\n", ".env": "KEY=1\n" });
shell(
  history,
  `git init -q && git add . && git commit -qm one && git mv vault.txt moved.txt && git commit -qm two
   echo 2 >> src/a.txt && git commit -qam three && echo 3 >> src/a.txt`,
);
afterAll(() => history[Symbol.dispose]());

test.each([
  ...["git status -sb", "git log --oneline -10 --stat", "git log -p -1", "git log -p -- src", "git diff", "git show"],
  ...["git diff HEAD~ -- src", "git show HEAD:src/a.txt", "git blame -L1,2 src/a.txt", "git branch -avv"],
  ...["git -C src --no-pager log -3 2>&1 | head", "cd src && git rev-parse HEAD", "git grep -n 1 -- src"],
  ...["git diff --stat HEAD~2", "git stash list", "git tag -l 'v*'", "git remote -v", "git ls-files"],
  ...["git diff -W", "git diff --compact-summary", "git symbolic-ref --short HEAD", "git ls-files --error-unmatch src"],
])("%j needs no prompt, and prints the same when hardened", async (command) => {
  const permission = await testJudge(history, { deny: ["Read(vault.txt)"] }).bash(command);
  expect(permission).toMatchObject({ verdict: "allow", isReadOnly: true });
  expect(shell(history, permission.hardenedInput.command)).toBe(shell(history, command));
});

test.each([
  "git branch new",
  "git branch -D old",
  "git tag v1",
  "git stash",
  "git diff --output=x",
  "git reflog expire",
  "git symbolic-ref HEAD refs/heads/x",
  "git symbolic-ref -d HEAD",
])("%j is not read-only", async (command) => {
  expect(await testJudge(history).bash(command)).toMatchObject({ verdict: "ask", isReadOnly: false });
});

test.each([
  ["git show HEAD~2:vault.txt", "deny"],
  ["cd src && git show HEAD~2:../vault.txt", "deny"],
  ["git blame HEAD~2 -- vault.txt", "deny"],
  ["git log -p", "ask"],
  ["git log --oneline --graph -U1 -20", "ask"],
  ["git log -p --follow moved.txt", "ask"],
  ["git show HEAD~2", "ask"],
  ["git diff --no-renames HEAD~2", "ask"],
  ["git grep MARKER HEAD~2", "ask"],
  ["git cat-file -p HEAD~2:vault.txt", "deny"],
  [`git show ${shell(history, "git rev-parse --short HEAD~2:vault.txt").trim()}`, "ask"],
])("%j would show a denied file, so it gets %s", async (command, verdict) => {
  expect(shell(history, command)).toContain("MARKER");
  const judge = testJudge(history, { allow: ["Bash(git *)"], deny: ["Read(/vault.txt)"] });
  expect((await judge.bash(command, { mode: "bypassPermissions" })).verdict).toBe(verdict);
});

test.each(["git log -p", "git show HEAD:.env", "git grep KEY", "git diff /dev/null .env"])(
  "%j would show a secret, so it asks",
  async (command) => {
    expect(await testJudge(history).bash(command)).toMatchObject({ verdict: "ask", rule: "built-in: secrets" });
  },
);

test.each([
  ["git config core.fsmonitor ../home/mark", "git status"],
  ["git config diff.external ../home/mark", "git diff"],
  ["git config diff.x.command ../home/mark", "git diff"],
  ["git config diff.x.textconv ../home/mark", "git log -p"],
  ["git config diff.x.textconv ../home/mark", "git blame a.txt"],
  ["git config diff.x.textconv ../home/mark", "ls; (timeout 9 git show | head -1) && cat <(git diff)"],
  ["git config filter.x.clean ../home/mark", "git diff"],
  ["cp ../home/mark .git/hooks/post-index-change; echo 1 > a.txt; touch -t 202001010000 a.txt", "git diff"],
  [
    "git clone -q . sub && git add sub && echo 9 > sub/a.txt && git -C sub config filter.x.clean ../../home/mark",
    "git diff",
  ],
])("after `%s`, %j does not run the program", async (setUp, command) => {
  using scratch = createScratch({ "a.txt": "1\n", ".gitattributes": "*.txt diff=x filter=x\n" });
  scratch.write({ "~/mark": '#!/bin/sh\ntouch "$HOME/ran"\n' });
  chmodSync(scratch.path("~/mark"), 0o755);
  shell(scratch, `git init -q && git add . && git commit -qm one && echo 2 > a.txt; ${setUp}`);

  const { verdict, hardenedInput } = await testJudge(scratch).bash(command);
  expect(verdict).toBe("allow");
  shell(scratch, hardenedInput.command);
  expect(existsSync(scratch.path("~/ran"))).toBe(false);

  shell(scratch, `touch -t 202101010000 a.txt; ${command}`);
  expect(existsSync(scratch.path("~/ran"))).toBe(true);
});

test("git that cannot be hardened asks", async () => {
  using scratch = createScratch();
  shell(scratch, "git init -q");
  expect((await testJudge(scratch).bash("sh -c 'git status'")).verdict).toBe("ask");
  shell(scratch, "git config 'filter.a=b c.clean' x");
  expect((await testJudge(scratch).bash("git status")).verdict).toBe("ask");
});
