import { join } from "node:path";
import type { Environment } from "@haru/agent-sdk";
import { readLines } from "../files/lines.ts";

const SECRET_NAME = /(key|token|secret|password|passwd)$/i;

/** The keys, tokens and skill variables that haru has stored, and those in its environment. */
export async function knownSecrets(haruHome: string, env: Environment): Promise<string[]> {
  const exported = Object.entries(env).flatMap(([name, value]) => (SECRET_NAME.test(name) && value) || []);
  const credentials = await valuesIn(join(haruHome, "credentials.json"), /^/);
  return [...exported, ...credentials, ...(await valuesIn(join(haruHome, "mcp-logins.json"), SECRET_NAME))];
}

/** Not parsed, so that a file with a stray comma still has its secrets hidden. */
async function valuesIn(path: string, name: RegExp): Promise<string[]> {
  const pairs = (await readLines(path)).join("\n").matchAll(/"([^"]*)"\s*:\s*"((?:[^"\\]|\\.)*)"/g);
  return [...pairs].flatMap(([, key = "", value = ""]) => (name.test(key) ? value.replace(/\\(["\\/])/g, "$1") : []));
}
