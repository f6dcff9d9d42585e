import { resolve } from "node:path";
import { loadBackup } from "@haru/agent-life";
import type { Command } from "commander";
import type { Frame } from "./frame.ts";

export function define(program: Command, { cwd, home, stoppable, finish }: Frame): void {
  program
    .description("Make a backup your home. A home that is there already is kept beside it.")
    .argument("<file>", "what haru backup wrote")
    .action(async (file: string) => finish(await (await loadBackup()).restore(home, resolve(cwd, file), stoppable())));
}
