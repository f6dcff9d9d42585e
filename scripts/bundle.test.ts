import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { createScratch, finished, startModelServer } from "../packages/testkit/src/index.ts";
import { bundleWith } from "./bundle.ts";

const LIST_CHUNKS = `process.on("exit", () => require("node:fs").writeFileSync("chunks.txt", Object.keys(require.cache).join("\\n")));`;

/** Each has a feature's work, which a plain reply has no use for. */
const ON_FIRST_USE = [
  /agent-cli\/src\/(tui|commands|demo)\//,
  /agent-life\/src\/(manage|memory\/(search|promotion|forget))\//,
  /agent-sdk\/src\/web\/(fetcher|search)\.ts/,
  // These come with `import("zod")`, wherever that is written.
  /zod\/v4\/locales\/(?!en\.js)/,
];

async function sourcesLoadedByOneReply() {
  using scratch = createScratch({ "list-chunks.cjs": LIST_CHUNKS });
  await using server = await startModelServer([{ text: "Hello." }]);
  const { metafile } = await Bun.build({ ...bundleWith(), outdir: scratch.path("bundle"), metafile: true });
  const args = ["-r", "./list-chunks.cjs", "bundle/main.js", "--model", "anthropic/claude-sonnet-5-6", "-p", "Go."];
  const child = spawn(process.execPath, args, { cwd: scratch.project, env: { ...scratch.env, ...server.env } });
  child.stdin.end();
  expect(await finished(child)).toMatchObject({ code: 0, stdout: "Hello.\n" });

  const chunks = readFileSync(scratch.path("chunks.txt"), "utf8").split("\n");
  return Object.entries(metafile?.outputs ?? {})
    .filter(([output]) => chunks.some((chunk) => basename(chunk) === basename(output)))
    .flatMap(([, { inputs }]) => Object.keys(inputs).filter((source) => inputs[source]?.bytesInOutput));
}

test("a plain headless reply loads four libraries, and no feature that it does not use", async () => {
  const sources = await sourcesLoadedByOneReply();
  const libraries = new Set(
    sources.flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []),
  );

  expect([...libraries].sort()).toEqual(["@anthropic-ai/sdk", "@opentelemetry/api", "commander", "zod"]);
  expect(sources.filter((source) => ON_FIRST_USE.some((pattern) => pattern.test(source)))).toEqual([]);
});
