import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText, type Environment, messageOf } from "@haru/agent-sdk";
import { commandFor } from "../programs/child/launch.ts";
import type { Manifest } from "../programs/types.ts";
import { scriptErrors } from "./syntax.bun.ts";

const PARSE = `import ast, sys
data = sys.stdin.buffer.read()
try: ast.parse(data.decode("utf-16") if data[:2] in (b"\\xff\\xfe", b"\\xfe\\xff") else data)
except (SyntaxError, ValueError) as error: print(f"line {getattr(error, 'lineno', 1)}: {getattr(error, 'msg', error)}")`;

/** Parses a skill's entry file, without running it. */
export async function syntaxProblems(folder: string, manifest: Manifest, env: Environment): Promise<string[]> {
  const { entry, runtime } = manifest;
  const bytes = await readFile(join(folder, entry));
  const errors =
    runtime === "python" ? pythonErrors(bytes, folder, manifest, env) : scriptErrors(await decodeText(bytes), entry);
  return errors.map((error) => `${entry}: ${error}`);
}

function pythonErrors(input: Buffer, folder: string, manifest: Manifest, env: Environment): string[] {
  // Its own interpreter is code of the skill's, and another may not know its syntax.
  if (existsSync(join(folder, ".venv"))) return [];
  try {
    const python = commandFor({ manifest, folder, env, variables: new Map() });
    const options = { input, env: python.env, cwd: "/", encoding: "utf8", timeout: 20_000 } as const;
    return (spawnSync(python.program, ["-I", "-c", PARSE], options).stdout ?? "").split("\n").filter(Boolean);
  } catch (error) {
    return [messageOf(error)];
  }
}
