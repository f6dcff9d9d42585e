// Installs haru with npm, from a tarball and from git, deletes all that it was built from, and has each do a task.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createScratch } from "../packages/testkit/src/index.ts";
import { checkTask } from "./install-task.ts";

const root = join(import.meta.dirname, "..");
const RUN_LIMIT_MS = 600_000;

const ON_ANOTHER_CPU = 'Object.defineProperty(process, "arch", { value: "s390x" });';
/** npm has no setting for it, and compressing the executable would take most of this check's time. */
const WITHOUT_COMPRESSION = `const zlib = require("node:zlib");
zlib.Gzip = class extends zlib.Gzip { constructor(options) { super({ ...options, level: 0 }); } };`;

using scratch = createScratch({ "another-cpu.cjs": ON_ANOTHER_CPU, "no-compression.cjs": WITHOUT_COMPRESSION });
const preloading = (file: string): object => ({ NODE_OPTIONS: `--require ${JSON.stringify(scratch.path(file))}` });
const answerOf = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd: root, encoding: "utf8" }).trim();

/** Of this machine's set-up, only the way to the registry is kept, and pnpm's store, which saves the downloads. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /_proxy$|^NODE_EXTRA_CA_CERTS$/i.test(name))),
  ...scratch.env,
  ...preloading("no-compression.cjs"),
  PATH: (process.env.PATH ?? "")
    .split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":"),
  npm_config_registry: answerOf("npm", "config", "get", "registry"),
  pnpm_config_store_dir: join(answerOf("npx", "-y", "pnpm@12", "store", "path"), ".."),
};

async function run(cwd: string, [command = "", ...args]: string[], added = {}): Promise<string> {
  const options = { cwd: scratch.path(cwd), env: { ...env, ...added }, timeout: RUN_LIMIT_MS };
  return (await promisify(execFile)(command, args, options)).stdout.trim();
}

function install(prefix: string, args: string[], added = {}): Promise<string> {
  return run(".", ["npm", "install", "-g", "--prefix", scratch.path(prefix), ...args], added);
}

/** A repository of the files as they are now, committed or not. */
async function copySource(): Promise<void> {
  const files = answerOf("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), scratch.path(`source/${file}`), { verbatimSymlinks: true });
  }
  await run("source", ["git", "init"]);
  await run("source", ["git", "add", "."]);
  await run("source", ["git", "-c", "user.name=haru", "-c", "user.email=haru@example.com", "commit", "-qm", "Copy"]);
}

async function fromTarball(): Promise<void> {
  const tarball = `./source/${(await run("source", ["npm", "pack"])).split("\n").at(-1)}`;
  assert.equal(scratch.read("source/package.json"), manifest, "Packing must leave package.json as it was.");
  await Promise.all([
    install("~/tarball", [tarball]),
    assert.rejects(install("~/elsewhere", [tarball], preloading("another-cpu.cjs")), /EBADPLATFORM/),
  ]);
}

await copySource();
const manifest = scratch.read("source/package.json");
// Both are waited for, so that no npm is still writing when the scratch folder is removed.
const installs = [fromTarball(), install("~/git", ["--install-links", `git+file://${scratch.path("source")}`])];
await Promise.allSettled(installs);
await Promise.all(installs);

for (const folder of ["source", "~/.npm"]) rmSync(scratch.path(folder), { recursive: true });
for (const way of ["tarball", "git"]) {
  await checkTask(scratch.path(`~/${way}/bin`));
  console.log(`Installed from ${way}, haru runs Grep and program skills.`);
}
