import { resolve } from "node:path";
import { loadBackup } from "@haru/agent-life";
import type { Command } from "commander";
import type { Frame } from "./frame.ts";

export function define(program: Command, { cwd, home, stoppable, finish }: Frame): void {
  program
    .description("Pack your home into one file, to keep it or to move it to another machine.")
    .argument("[file]", "by default, haru-backup-DATE.tgz in this folder")
    .option("--secrets", "take keys, passwords and logins too")
    .option("-f, --force", "replace the file if it exists")
    .action(async (file: string | undefined, { secrets = false, force = false }: Record<string, boolean>) => {
      const request = { target: resolve(cwd, file ?? "."), withSecrets: secrets, overwrites: force };
      await finish(await (await loadBackup()).backUp(home, request, stoppable()));
    });
}
