import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { createShellTools } from "./shell-tools.ts";

function openShell(files = {}) {
  const scratch = createScratch(files);
  const { tools, close } = createShellTools(scratch.workspace);
  const context = { signal: new AbortController().signal, progress: () => {} };
  return {
    scratch,
    bash: async (command, input = {}) => (await tools[0].run({ command, ...input }, context)).content[0],
    [Symbol.asyncDispose]: async () => {
      await close();
      scratch[Symbol.dispose]();
    },
  };
}

describe("the working directory", () => {
  test.each(["cd '하위 a'", "cd '하위 a'; exit 1", "trap true EXIT; cd '하위 a'", "exec >/dev/null; cd '하위 a'"])(
    "is kept after %s, while variables are not",
    async (command) => {
      await using shell = openShell({ "하위 a/file": "" });
      await shell.bash(`export KEPT=yes; ${command}`);
      expect((await shell.bash("echo $KEPT$PWD")).text).toBe(shell.scratch.path("하위 a"));
    },
  );

  test.each(["cd ..", "cd link", "mkdir ../project2; cd ../project2"])("returns to the root after %s", async (cd) => {
    await using shell = openShell();
    const { project, home } = shell.scratch;
    symlinkSync(home, join(project, "link"));
    expect((await shell.bash(cd)).text).toContain(`is outside the project; the working directory is now ${project}`);
    expect((await shell.bash("pwd")).text).toBe(project);
  });

  test.each([false, true])("a command for a vanished folder is not run (background: %s)", async (run_in_background) => {
    await using shell = openShell({ "scratch/file": "" });
    await shell.bash("cd scratch");
    rmSync(shell.scratch.path("scratch"), { recursive: true });
    await expect(shell.bash("touch ran", { run_in_background })).rejects.toThrow(/not run.*scratch no longer exists/);
    expect((await shell.bash("pwd; ls")).text).toBe(shell.scratch.project);
  });

  test("a command that removes its own folder is told where it now is", async () => {
    await using shell = openShell({ "scratch/file": "" });
    expect((await shell.bash("cd scratch; rm -r ../scratch")).text).toContain("scratch no longer exists");
    expect((await shell.bash("pwd")).text).toBe(shell.scratch.project);
  });
});
