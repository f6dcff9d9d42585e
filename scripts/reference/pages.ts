import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { commandTree } from "../../packages/agent-cli/src/commands/run.ts";
import { settingsJsonSchema } from "../../packages/agent-sessions/src/settings/json-schema.ts";
import { createScratch } from "../../packages/testkit/src/index.ts";
import { flagsPage, subcommandsPage } from "./command-line.ts";
import { settingsPage } from "./settings.ts";
import { slashCommandsPage } from "./slash-commands.ts";

export const DOCS = join(import.meta.dirname, "../../docs");

/** The text of each generated file, by its path under `DOCS`. */
export async function generatedFiles(): Promise<Record<string, string>> {
  using scratch = createScratch();
  const root = await commandTree({ cwd: scratch.project, env: scratch.env });
  return {
    "reference/flags.md": flagsPage(root),
    "reference/subcommands.md": subcommandsPage(root),
    "reference/slash-commands.md": await slashCommandsPage(scratch),
    "reference/settings.md": settingsPage(),
    "settings.schema.json": formatted(settingsJsonSchema()),
  };
}

/** As the linter wants it. */
function formatted(value: object): string {
  const options = { cwd: DOCS, input: JSON.stringify(value, null, 2), encoding: "utf8" } as const;
  return execFileSync(join(DOCS, "../node_modules/.bin/biome"), ["format", "--stdin-file-path=a.json"], options);
}
