// What the tests of this folder share.
import { dirname, join } from "node:path";
import type { JsonObject } from "@haru/agent-sdk";
import { readProgram } from "./read-program.ts";
import { runProgram } from "./run.ts";
import type { Manifest, Outcome, Services } from "./types.ts";

interface Home {
  home: string;
  env: Record<string, string>;
  write(files: Record<string, string>): void;
}

export const RUNTIMES = ["typescript", "python"] as const;

/** Skills in a scratch home, in one language, and services that record what they are asked. */
export class TestSkills {
  readonly printed: string[] = [];
  readonly services: Services;
  readonly #scratch: Home;
  readonly #runtime: Manifest["runtime"];

  constructor(scratch: Home, runtime: Manifest["runtime"]) {
    [this.#scratch, this.#runtime] = [scratch, runtime];
    this.services = {
      haruHome: join(scratch.home, ".haru"),
      env: { ...scratch.env },
      locale: "en",
      ai: () => Promise.reject(new Error("No model is set up.")),
      notify: async () => ({ ok: true, channel: "test" }),
      runSkill: (id, args, signal) => this.run(id, args, signal),
      progress: (text) => this.printed.push(text),
    };
  }

  /** Each language's code is the body of `run(ctx, input)`. */
  add(id: string, yaml: string, typescript: string, python: string): void {
    const imports = "import asyncio, os, subprocess, sys, time";
    const code =
      this.#runtime === "python"
        ? `${imports}\nasync def run(ctx, input):\n${python.replace(/^/gm, "  ")}\n`
        : `import * as fs from "node:fs";\nexport async function run(ctx: any, input: any) {\n${typescript}\n}\n`;
    this.addFiles(id, yaml, { [this.#runtime === "python" ? "main.py" : "main.ts"]: code });
  }

  addFiles(id: string, yaml: string, files: Record<string, string>): void {
    const all = { "skill.yaml": `id: ${id}\nruntime: ${this.#runtime}\n${yaml}\n`, ...files };
    for (const [name, text] of Object.entries(all)) this.#scratch.write({ [this.path(id, name)]: text });
  }

  path(id: string, name: string): string {
    return join(this.services.haruHome, "skills", id, name);
  }

  async run(id: string, args: JsonObject = {}, signal: AbortSignal = new AbortController().signal): Promise<Outcome> {
    const program = await readProgram(dirname(this.path(id, "skill.yaml")), this.services.locale);
    return runProgram(program, args, this.services, signal);
  }
}
