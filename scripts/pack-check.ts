// Installs the packed libraries outside the workspace, type-checks a consumer, and runs it on Node.
// Usage: pack-check [NODE...]. Each NODE is a path; by default, it is the `node` on PATH.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import workspace from "../package.json" with { type: "json" };
import { createScratch } from "../packages/testkit/src/index.ts";
import { CHECKS } from "./pack-expectations.ts";
import { packLibraries } from "./pack-libraries.ts";

const root = join(import.meta.dirname, "..");
const RUN_LIMIT_MS = 120_000;

/** Not the libraries' own version: a program must be able to bring another. */
const CONSUMER_ZOD = "4.1.12";

/** Node 22's own. Anything else on stderr fails a check. */
const SQLITE_WARNING = /^.*ExperimentalWarning: SQLite.*\n.*--trace-warnings.*\n/m;

const CONSUMER_OPTIONS = {
  target: "es2023",
  lib: ["es2023"],
  module: "nodenext",
  types: [],
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: false,
};

async function run(command: string, args: string[], cwd: string, env = process.env): Promise<string> {
  const options = { cwd, env, timeout: RUN_LIMIT_MS };
  const { stdout, stderr } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout + stderr.replace(SQLITE_WARNING, "");
}

async function check(nodes: string[]): Promise<void> {
  using consumer = createScratch({
    "package.json": JSON.stringify({ private: true, type: "module" }),
    "tsconfig.json": JSON.stringify({ compilerOptions: CONSUMER_OPTIONS }),
  });
  const { project } = consumer;
  const own = [`zod@${CONSUMER_ZOD}`, `@types/node@${workspace.devDependencies["@types/node"]}`];
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
  await run("npm", ["install", ...flags, ...packLibraries(consumer.path("~/packs")), ...own], project);

  cpSync(join(root, "examples"), project, { recursive: true });
  cpSync(join(root, "scripts/pack-smoke.ts"), consumer.path("smoke.ts"));
  const programs = readdirSync(project).map((file) => file.match(/(.*)\.ts$/)?.[1]);
  assert.deepEqual(programs.filter(Boolean).sort(), Object.keys(CHECKS).sort(), "Each program needs a check.");
  const manual = readFileSync(join(root, "docs/sdk.md"), "utf8");
  for (const { index, 1: code = "" } of manual.matchAll(/^```ts\n(.*?)^```/gms)) {
    consumer.write({ [`manual-line-${manual.slice(0, index).split("\n").length}.ts`]: code });
  }
  await run(join(root, "node_modules/.bin/tsc"), ["-p", "."], project);
  console.log("The packs install, and the examples and the manual's code type-check against them.");

  for (const node of nodes) {
    const version = (await run(node, ["--version"], project)).trim();
    assert.ok(Number.parseInt(version.slice(1), 10) >= 22, `${node} is ${version}. Give the path of Node 22 or newer.`);
    for (const [name, checkProgram] of Object.entries(CHECKS)) {
      using scratch = createScratch();
      const program = consumer.path(`${name}.js`);
      await checkProgram(scratch, (env) => run(node, [program], scratch.project, { ...scratch.env, ...env }));
      console.log(`${name} passes on Node ${version}.`);
    }
  }
}

await check(process.argv.length > 2 ? process.argv.slice(2) : ["node"]);
