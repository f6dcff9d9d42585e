import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DOCS, generatedFiles } from "./reference/pages.ts";

test("the generated docs are current; run the script reference to renew them", async () => {
  const files = await generatedFiles();
  for (const [path, text] of Object.entries(files)) expect(readFileSync(join(DOCS, path), "utf8"), path).toBe(text);

  expect(files["reference/flags.md"]).toMatch(/--effort <level>.*`xhigh`/);
  expect(files["reference/flags.md"]).not.toContain("--no-chrome");
  expect(files["reference/subcommands.md"]).toContain("`haru plugin marketplace add <source>`");
  expect(files["reference/slash-commands.md"]).toMatch(/`\/exit` •.*`\/quit`.*Terminal only/);
  expect(files["reference/settings.md"]).toMatch(/`context.keepRounds` \| integer/);
  const { permissions } = JSON.parse(files["settings.schema.json"]).properties;
  expect(permissions.properties.deny.items).toEqual({ type: "string" });
});
