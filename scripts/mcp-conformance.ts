// Runs the client scenarios of the official MCP conformance suite against haru. Arguments name scenarios; by default, all.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SUITE = "@modelcontextprotocol/conformance@0.1.16";
/** An extension for company identity providers, which haru does not implement. */
const UNSUPPORTED = ["auth/cross-app-access-complete-flow"];

const folder = mkdtempSync(join(tmpdir(), "haru-conformance-"));
try {
  execFileSync("npm", ["install", "--prefix", folder, "--ignore-scripts", "--loglevel=error", SUITE], {
    stdio: "inherit",
  });
  const suite = (...args: string[]): { status: number | null; stdout: string; stderr: string } =>
    spawnSync("node", [join(folder, "node_modules/.bin/conformance"), ...args], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder },
      encoding: "utf8",
    });

  const listing = suite("list", "--client");
  const all = [...listing.stdout.matchAll(/^ +- (\S+)/gm)].map(([, name = ""]) => name);
  if (all.length === 0) throw new Error(`The suite did not start. It needs Node 22 or newer.\n${listing.stderr}`);

  const scenarios = process.argv.length > 2 ? process.argv.slice(2) : all;
  const client = `"${process.execPath}" "${join(import.meta.dirname, "mcp-conformance-client.ts")}"`;
  let passed = 0;
  for (const scenario of scenarios) {
    const { status, stdout, stderr } = suite("client", "--command", client, "--scenario", scenario);
    const tally = /Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/.exec(stdout + stderr)?.[0];
    if (status === 0 && tally) {
      passed++;
      console.log(`pass         ${scenario} (${tally})`);
    } else if (UNSUPPORTED.includes(scenario)) console.log(`unsupported  ${scenario}`);
    else {
      process.exitCode = 1;
      console.log(`FAIL         ${scenario}\n${stdout}${stderr}`);
    }
  }
  console.log(`${passed} of ${scenarios.length} scenarios pass.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
