import { lstatSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "@haru/agent-sdk";
import { isExecutable } from "../../files/disk.ts";
import type { Manifest } from "../types.ts";
import { pythonSource, workerArguments } from "./own-files.ts";

/** On Linux this is the running program even after an upgrade has replaced its file. */
export const OWN_EXECUTABLE = process.platform === "linux" ? "/proc/self/exe" : process.execPath;
const INHERITED = /^(HOME|LANG|LANGUAGE|LC_[A-Z]+|TZ|TMPDIR)$/;
/** The runner comes on standard input. The folder that Python puts first on its path could shadow what that imports. */
const BOOTSTRAP = `import sys
if sys.version_info < (3, 9): sys.exit("Skills need Python 3.9 or newer.")
sys.path = [folder for folder in sys.path if folder]
exec(compile(sys.stdin.read(), "<haru>", "exec"))`;

export interface Launch {
  manifest: Manifest;
  folder: string;
  /** The user's. */
  env: Environment;
  /** The declared variables that have a value. */
  variables: Map<string, string>;
}

export interface Command {
  program: string;
  args: string[];
  env: Record<string, string>;
  stdin: string;
  types?: string;
}

/** Throws if there is no interpreter. */
export function commandFor({ manifest, folder, env, variables }: Launch): Command {
  const inherited = Object.entries(env).flatMap(([name, value]) =>
    value && INHERITED.test(name) ? [[name, value]] : [],
  );
  // A relative entry would find programs in the skill's own folder.
  const path = [...new Set([...(env.PATH ?? "").split(delimiter).filter(isAbsolute), "/usr/bin", "/bin"])];
  const given = { ...Object.fromEntries(inherited), PATH: path.join(delimiter), ...Object.fromEntries(variables) };
  if (manifest.runtime === "typescript") {
    const noCache = { BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0" };
    return { program: OWN_EXECUTABLE, args: workerArguments(), env: { ...given, ...noCache }, stdin: "" };
  }
  return {
    program: pythonFor(folder, env, path),
    args: ["-u", "-c", BOOTSTRAP],
    env: { ...given, PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1" },
    stdin: pythonSource("runner"),
    types: pythonSource("haru_skill"),
  };
}

function pythonFor(folder: string, env: Environment, path: string[]): string {
  const venv = join(folder, ".venv");
  if (lstatSync(venv, { throwIfNoEntry: false })) {
    const python = join(venv, "bin", "python");
    if (isExecutable(python)) return python;
    throw new Error(`${python} cannot be run. Make the skill's .venv again: python3 -m venv --clear ${venv}`);
  }
  const variable = ["HARU_PYTHON", "AGENT_SIN_PYTHON"].find((name) => env[name]?.trim());
  const name = (variable && env[variable]?.trim()) || "python3";
  const found = (name.includes("/") ? [resolve(name)] : path.map((each) => join(each, name))).find(isExecutable);
  if (found) return found;
  throw new Error(
    variable
      ? `${variable} names ${name}, which is not a program that can be run.`
      : "This skill needs Python, and python3 is not on the PATH. Install it, or name it in HARU_PYTHON.",
  );
}
