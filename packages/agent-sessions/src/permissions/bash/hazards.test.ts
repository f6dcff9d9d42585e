import { createScratch } from "@haru/testkit";
import { afterAll, expect, test } from "vitest";
import { inEachMode, shell, testJudge } from "../test-judge.ts";

// Every command here is only judged.
const scratch = createScratch({ "a.txt": "1", "same.txt": "1", "build/x": "", ".gitignore": "build\n" });
shell(scratch, "git init -q && git add . && git commit -qm one && echo 2 > a.txt && echo 3 > 'new one.txt'");
afterAll(() => scratch[Symbol.dispose]());
const judge = testJudge(scratch, { allow: ["Bash"] });

test.each([
  ["git reset --hard", "a.txt"],
  ["git -C build reset --har HEAD", "a.txt"],
  ["git checkout .", "a.txt"],
  ["git checkout HEAD -- a.txt", "a.txt"],
  ["git checkout -f other", "a.txt"],
  ["sh -c 'git restore .'", "a.txt"],
  ["git switch --discard-changes other", "a.txt"],
  ["git clean -fd", "new one.txt"],
  ["git clean -fdx", "new one.txt, build/"],
])("%j asks, naming what would be lost", async (command, files) => {
  const reason = `it would discard uncommitted work in ${files}`;
  expect(await judge.bash(command)).toMatchObject({ verdict: "ask", isFirm: true, reason });
});

test.each([
  ["rm -rf ~", scratch.home],
  ["echo 1\necho 2\necho 3\necho 4\necho 5\nrm -rf ~/", scratch.home],
  ['rm -rf "$HOME"', scratch.home],
  ["rm -rf ../project", scratch.project],
  ["cd build && rm -r ..", scratch.project],
  ['rm -rf "$(pwd)"', scratch.project],
  ["rm -rf *", `everything in ${scratch.project}`],
  ["cd missing; rm -rf ./*", `everything in ${scratch.project}`],
  ['rm -rf "$OUT"/*', "everything in /"],
  ['OUT=$(mktemp -d); rm -rf "$OUT"/*', "everything in /"],
  ["rm -rf $OUT/usr", "delete /usr"],
  ["echo $(sudo /bin/rm -rf /)", "delete /"],
  ["find ~ -type f -delete", scratch.home],
])("%j asks even in bypass, showing the target", async (command, target) => {
  const permission = await judge.bash(command, { mode: "bypassPermissions" });
  expect(permission).toMatchObject({ verdict: "ask", isFirm: true, rule: "built-in: wide delete" });
  expect(permission.reason).toContain(target);
});

test.each(["pkill node", "killall -9 node", "kill $(pgrep node)", "pgrep node | xargs kill", "kill -9 -1"])(
  "%j asks, warning that it can end haru",
  async (command) => {
    expect(await judge.bash(command)).toMatchObject({ verdict: "ask", reason: expect.stringContaining("haru itself") });
  },
);

test.each([
  ...["git checkout -b topic", "git checkout other", "git checkout same.txt", "git restore --staged .", "git clean -n"],
  ...[
    "git reset HEAD~",
    "rm -rf build",
    "rm -rf build/*",
    "cd build && rm -rf *",
    "rm *.txt",
    "cd build || exit 1; rm -rf *",
    "kill 12345",
  ],
  ...["find . -name '*.pyc' -delete", `OUT=build; rm -rf "\${OUT:?}"/*`],
])("%j is no hazard", async (command) => {
  expect((await judge.bash(command)).verdict).toBe("allow");
});

test.each(["git reset --hard", "pkill node"])("%j is allowed unasked in bypass alone", async (command) => {
  expect(await inEachMode((given) => judge.bash(command, given))).toBe("ask ask ask ask allow");
});
