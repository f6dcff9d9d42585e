import { resolve } from "node:path";
import { loadBackup } from "@haru/agent-life";
import { runFramed, type Where } from "./frame.ts";

export function runRestoreCommand(args: string[], where: Where): Promise<number> {
  return runFramed("restore", args, where, (program, { home, signal, finish }) => {
    program
      .description("Make a backup your home. A home that is there already is kept beside it.")
      .argument("<file>", "what haru backup wrote")
      .action(async (file: string) =>
        finish(await (await loadBackup()).restore(home, resolve(where.cwd, file), signal)),
      );
  });
}
