import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch } from "../packages/testkit/src/scratch.ts";

test("installing replaces an older haru, and a new shell finds it", () => {
  using scratch = createScratch({ "~/.local/bin/haru": "an older one", "~/.profile": "MINE=1" });
  const options = { env: { ...scratch.env, SHELL: "/bin/sh" }, encoding: "utf8" };
  const install = () => execFileSync(process.execPath, [join(import.meta.dirname, "install.ts")], options);
  install();
  install();

  expect(scratch.read("~/.profile").match(/export PATH/g)).toHaveLength(1);
  const shown = execFileSync("sh", ["-c", ". ~/.profile; echo $MINE; command -v haru; haru --version"], options);
  expect(shown.split("\n")).toEqual(["1", scratch.path("~/.local/bin/haru"), expect.stringContaining("(haru)"), ""]);
});
