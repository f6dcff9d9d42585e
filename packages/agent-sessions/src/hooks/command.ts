import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { oneAtATime } from "@haru/agent-core";
import type { CommandHandler, Ending, Handler } from "./handler.ts";
import { HookProcesses } from "./processes.ts";
import type { HooksOptions } from "./types.ts";

/** Prints the exported variables before and after the file, as `NAME=value` and a NUL, with a lone NUL after each list. */
const READ_EXPORTS = `
__list() { for __name in $(compgen -e); do printf '%s=%s\\0' "$__name" "\${!__name}"; done; printf '\\0'; }
__list; source "$1" >&2; set +eu; unset IFS; __list`;

const PLAIN_WORD = /^[\w./@+-]+$/;

/** Runs handlers of the type `command`. */
export class CommandHooks {
  readonly #options: HooksOptions;
  readonly #processes: HookProcesses;
  readonly #inTurn = oneAtATime();

  constructor(options: HooksOptions) {
    this.#options = options;
    this.#processes = new HookProcesses(options.env);
  }

  async run(handler: CommandHandler & Handler, event: string, input: string, signal: AbortSignal): Promise<Ending> {
    const { cwd, outputDir } = this.#options;
    const directory = this.#options.directory();
    const variables = { ...handler.variables, CLAUDE_PROJECT_DIR: cwd };
    // What is not a plain word is left for the shell to expand, so that a folder's name never becomes code.
    const argv = handler.args
      ? [handler.command, ...handler.args].map((word) => filled(word, variables))
      : ["bash", "--norc", "-c", filled(handler.command, variables, PLAIN_WORD)];
    const launch = {
      argv,
      stdin: `${input}\n`,
      cwd: existsSync(directory) ? directory : cwd,
      env: { ...this.#environment(), ...variables },
    };
    if (event !== "SessionStart") return this.#processes.run(launch, signal);

    const envFile = join(outputDir, `env-${randomUUID()}.sh`);
    await mkdir(outputDir, { recursive: true, mode: 0o700 });
    await writeFile(envFile, "", { mode: 0o600 });
    try {
      const ending = await this.#processes.run({ ...launch, env: { ...launch.env, CLAUDE_ENV_FILE: envFile } }, signal);
      if ((await stat(envFile).catch(() => undefined))?.size) {
        // One at a time, so that two hooks can each add to PATH.
        await this.#inTurn(() => this.#export(envFile, signal));
      }
      return ending;
    } finally {
      await rm(envFile, { force: true });
    }
  }

  close(): Promise<void> {
    return this.#processes.close();
  }

  #environment(): Record<string, string> {
    const { env, cwd, timeline } = this.#options;
    const effort = this.#options.effort?.();
    const inherited = Object.entries(env).filter(([name]) => !/^(OTEL_|CLAUDE_ENV_FILE$)/.test(name));
    return {
      ...Object.fromEntries(inherited),
      CLAUDE_PROJECT_DIR: cwd,
      CLAUDECODE: "1",
      CLAUDE_CODE_SESSION_ID: timeline.sessionId,
      ...(effort && { CLAUDE_EFFORT: effort }),
    };
  }

  async #export(envFile: string, signal: AbortSignal): Promise<void> {
    const { cwd, env, warn } = this.#options;
    const argv = ["bash", "--norc", "-c", READ_EXPORTS, "CLAUDE_ENV_FILE", envFile];
    const ending = await this.#processes.run({ argv, stdin: "", cwd, env: this.#environment() }, signal);
    const problem = "failure" in ending ? ending.failure : ending.stderr.trim().split("\n", 1)[0];
    if (problem) warn(`A SessionStart hook's CLAUDE_ENV_FILE: ${problem}`);
    if ("failure" in ending) return;

    const [before, after] = ending.stdout.split("\0\0").map(variablesIn);
    if (!before || !after?.size) return;
    for (const name of before.keys()) if (!after.has(name)) delete env[name];
    for (const [name, value] of after) if (before.get(name) !== value) env[name] = value;
  }
}

function filled(text: string, variables: Record<string, string>, only: RegExp = /^/): string {
  return text.replace(/\$\{(\w+)\}/g, (written, name: string) => {
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    return value !== undefined && only.test(value) ? value : written;
  });
}

function variablesIn(list: string): Map<string, string> {
  const pairs = [...list.matchAll(/([^=\0]+)=([^\0]*)/g)].map(([, name = "", value = ""]) => [name, value] as const);
  return new Map(pairs.filter(([name]) => !["_", "PWD", "OLDPWD"].includes(name)));
}
