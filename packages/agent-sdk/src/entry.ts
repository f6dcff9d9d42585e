import { statSync } from "node:fs";
import { type Approver, ConfigError } from "@haru/agent-core";
import { checkProviders } from "./providers.ts";
import type { CreateOptions, SessionOptions } from "./session-types.ts";
import { BUILT_IN_TOOLS } from "./wiring/bounds.ts";

/** The one place where the libraries look at the process, and only for what the program left out. */
export function settleOptions(given: CreateOptions): SessionOptions {
  const { cwd = process.cwd(), env = { ...process.env }, tools = [], providers = {} } = given;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new ConfigError(`cwd: ${cwd} is not a folder.`);
  checkProviders(providers);
  // Rules and hooks go by a tool's name, and providers refuse a request that has one twice.
  const taken = new Set(BUILT_IN_TOOLS.map((name) => name.toLowerCase()));
  for (const { name } of tools) {
    if (taken.has(name.toLowerCase())) throw new ConfigError(`There is already a tool called ${name}. Rename yours.`);
    taken.add(name.toLowerCase());
  }
  return { ...given, cwd, env, approve: given.approve && answering(given.approve) };
}

/** A program's approver that gives no answer has refused. */
function answering(approve: Approver): Approver {
  return async (request, signal) => (await approve(request, signal)) || { allow: false };
}
