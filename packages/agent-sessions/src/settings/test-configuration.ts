import { loadConfiguration } from "./configuration.ts";
import type { Configuration, ConfigurationOptions } from "./configuration-types.ts";
import { locateHomes } from "./homes.ts";

interface Scratch {
  project: string;
  env: Record<string, string>;
  path(name: string): string;
  write(files: Record<string, string>): void;
}

/** Writes each value as a JSON file. Managed settings go in `~/system`. */
export function writeJson(scratch: Scratch, files: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(files)) scratch.write({ [name]: JSON.stringify(value, null, 2) });
}

export function optionsFor({ project, env, path }: Scratch): ConfigurationOptions {
  return { cwd: project, env, homes: locateHomes(env), systemDir: path("~/system") };
}

export function load(scratch: Scratch, options: Partial<ConfigurationOptions> = {}): Promise<Configuration> {
  return loadConfiguration({ ...optionsFor(scratch), ...options });
}
