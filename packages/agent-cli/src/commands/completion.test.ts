import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createScratch, runHaru, startTerminal } from "@haru/testkit";
import { expect, test } from "vitest";

/** What is typed before Tab, and the words that haru is then given. */
const CASES = [
  ["sess", "sessions"],
  ["mcp logo", "mcp logout"],
  ["plugins marketplace up", "plugins marketplace update"],
  ["--permission-mo", "--permission-mode"],
  ["-c --permission-mode acc", "-c --permission-mode acceptEdits"],
  ["--effort=xh", "--effort=xhigh"],
  ["mcp add x -s pro", "mcp add x -s project"],
  ["sessions export x --fo", "sessions export x --format"],
  ["completion fi", "completion fish"],
  ["restore kep", "restore kept.tgz"],
  ["--settings kep", "--settings kept.tgz"],
  // A subcommand counts only as the first word, and its flags only after it.
  ["-p sess", "-p sess"],
  ["doctor --permission-mo", "doctor --permission-mo"],
  ["--no-chro", "--no-chro"],
];

const SHELLS = {
  bash: { start: "bash --norc -i", load: '. ./script; haru() { echo "$*" >> given; }' },
  zsh: { start: "zsh -f -i", load: 'autoload compinit; compinit -uD; . ./script; haru() { echo "$*" >> given; }' },
  fish: { start: "fish --no-config -i", load: 'source script; function haru; echo "$argv" >> given; end' },
};

for (const [shell, { start, load }] of Object.entries(SHELLS)) {
  const isAbsent = spawnSync(shell, ["--version"]).error !== undefined;

  test.skipIf(isAbsent)(`Tab completes subcommands, flags, choices and files in ${shell}`, async () => {
    using scratch = createScratch({ "kept.tgz": "" });
    const { code, stdout } = await runHaru(scratch, ["completion", shell]);
    expect(code).toBe(0);
    expect(existsSync(scratch.path("~/.haru"))).toBe(false);
    scratch.write({ script: stdout });

    await using terminal = startTerminal(scratch, [], { shell: `exec ${start}` });
    await terminal.waitFor(/\S/);
    terminal.type(`${load}\r${CASES.map(([typed]) => `haru ${typed}\t\r`).join("")}printf 'the %s\\n' end\r`);
    await terminal.waitFor("the end");
    expect(scratch.read("given").trimEnd().split("\n")).toEqual(CASES.map(([, given]) => given));
  });
}

test("a shell that has no script is refused, with those that have one", async () => {
  using scratch = createScratch();
  const stderr = expect.stringContaining("bash, zsh, fish");
  expect(await runHaru(scratch, ["completion", "tcsh"])).toEqual({ code: 2, stdout: "", stderr });
});
