// Compiles dist/haru-PLATFORM for each platform that is named, or for all of them.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import core from "../packages/agent-core/package.json" with { type: "json" };
import { compile } from "./compile.ts";

const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64"] as const;
const cache = join(import.meta.dirname, "../node_modules/.cache/cross-build");

/** Unpacks a package from the npm registry, once. npm would refuse to install one that is for another platform. */
function unpacked(name: string, version: string): string {
  const folder = join(cache, `${name.replace("/", "-")}-${version}`);
  if (existsSync(folder)) return folder;
  mkdirSync(cache, { recursive: true });
  const cwd = mkdtempSync(join(cache, "draft-"));
  try {
    const tarball = execFileSync("npm", ["pack", "--loglevel=error", `${name}@${version}`], { cwd, encoding: "utf8" });
    execFileSync("tar", ["-xzf", tarball.trim()], { cwd });
    renameSync(join(cwd, "package"), folder);
  } finally {
    rmSync(cwd, { recursive: true });
  }
  return folder;
}

const named = process.argv.slice(2);
const unknown = named.find((name) => !PLATFORMS.some((platform) => platform === name));
if (unknown !== undefined) {
  console.error(`There is no platform ${unknown}. Choose from ${PLATFORMS.join(", ")}.`);
  process.exit(2);
}

for (const platform of PLATFORMS.filter((each) => named.length === 0 || named.includes(each))) {
  // Bytecode runs only on the version of Bun that wrote it.
  const bun = unpacked(`@oven/bun-${platform.replace("arm64", "aarch64")}`, Bun.version);
  const ripgrep = unpacked(`@vscode/ripgrep-${platform}`, core.dependencies["@vscode/ripgrep"]);
  await compile(`haru-${platform}`, {
    target: `bun-${platform}`,
    bun: join(bun, "bin/bun"),
    ripgrep: join(ripgrep, "bin/rg"),
  });
  console.log(`Built dist/haru-${platform}`);
}
