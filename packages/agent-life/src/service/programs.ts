import { execFile } from "node:child_process";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import { type Environment, messageOf } from "@haru/agent-sdk";
import { isExecutable } from "../files/disk.ts";

const TIMEOUT_MS = 60_000;

/** Runs one program with the given words. Throws with what it printed, if it fails. */
export type Run = (...args: string[]) => Promise<string>;

export function runnerOf(program: string, env: Environment, signal: AbortSignal): Run {
  return async (...args) => {
    const [file] = onPath(program, env);
    if (!file) throw new Error(`${program} is not on the PATH.`);
    try {
      return (await promisify(execFile)(file, args, { env, signal, timeout: TIMEOUT_MS })).stdout;
    } catch (error) {
      const said = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
      throw new Error(`${[program, ...args].join(" ")} failed: ${said}`);
    }
  };
}

/** A relative entry would mean another folder to the service. */
export function foldersOnPath(env: Environment): string[] {
  return [...new Set((env.PATH ?? "").split(delimiter).filter(isAbsolute))];
}

export function onPath(program: string, env: Environment): string[] {
  return foldersOnPath(env)
    .map((folder) => join(folder, program))
    .filter(isExecutable);
}
