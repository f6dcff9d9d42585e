import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch } from "../packages/testkit/src/scratch.ts";

const root = join(import.meta.dirname, "..");

test.each([
  ["agent-core/src/tools", "@haru/agent-sessions", false],
  ["agent-core/src/tools", "../../../agent-sdk/src/index.ts", false],
  ["agent-core/src/tools", "node:fs", true],
  ["agent-core/src/loop", "node:fs", false],
  ["agent-core/src/loop", "zod", false],
  ["agent-core/src/loop", "../providers/connect.ts", false],
  ["agent-core/src/loop", "../model/messages.ts", true],
  ["agent-core/src/model", "../tools/tool.ts", false],
  ["agent-sessions/src", "@haru/agent-sdk", false],
  ["agent-sessions/src", "@haru/agent-core", true],
  ["agent-sessions/src", "@haru/agent-core/src/loop/turn.ts", false],
  ["agent-sdk/src", "@haru/agent-life", false],
  ["agent-sdk/src", "@haru/testkit", false],
  ["agent-life/src", "@haru/agent-sessions", false],
  ["agent-life/src", "@haru/agent-sdk", true],
  ["agent-cli/src", "@haru/agent-sessions", false],
  ["agent-cli/src", "@haru/agent-sdk", true],
])("%s may import %s: %s", (folder, module, allowed) => {
  using scratch = createScratch({
    "biome.json": readFileSync(join(root, "biome.json")),
    ".gitignore": "dist\n",
    [`packages/${folder}/sample.ts`]: `export { sample } from "${module}";\n`,
  });
  const lint = spawnSync(join(root, "node_modules/.bin/biome"), ["lint", "packages"], {
    cwd: scratch.project,
    env: scratch.env,
    encoding: "utf8",
  });
  expect({ passed: lint.status === 0, restricted: lint.stderr.includes("noRestrictedImports") }).toEqual({
    passed: allowed,
    restricted: !allowed,
  });
});
