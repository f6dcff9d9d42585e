import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { PluginBench } from "./test-plugins.ts";

/** Anthropic's claude-plugins-official: its whole list, and twelve of its plugins. */
const SAMPLE = fileURLToPath(new URL("../../../../../shared/data/marketplace", import.meta.url));

test.skipIf(!existsSync(SAMPLE))("the official marketplace lists whole, and its plugins install and load", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  await bench.run(`marketplace add ${SAMPLE}`);
  const offers = JSON.parse(await bench.run("list --available --json"));
  expect(offers).toHaveLength(286);
  const present = offers.filter(({ source }) => source.startsWith("./") && existsSync(`${SAMPLE}/${source}`));
  await bench.run(`install -y ${present.map(({ id }) => id).join(" ")}`);

  const { plugins, warnings } = await bench.load();
  expect([plugins.length, warnings]).toEqual([12, []]);
  const having = (part) => plugins.filter((plugin) => Object.keys(plugin[part]).length > 0).map(({ name }) => name);
  expect(having("servers")).toEqual(["context7", "github"]);
  expect(having("hooks")).toEqual(["hookify", "ralph-loop"]);
  expect(having("skillFolders")).toEqual(["frontend-design", "hookify", "receipts"]);
  expect(having("agentPaths")).toEqual(["code-simplifier", "feature-dev", "hookify", "pr-review-toolkit"]);
  expect(await bench.run("details clangd-lsp")).toContain("language servers");
});
