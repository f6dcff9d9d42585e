import { loadService } from "@haru/agent-life";
import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import type { Frame } from "./frame.ts";

export function define(program: Command, { cwd, home, stoppable, finish }: Frame): void {
  program
    .description("Check the set-up, each connection, the schedules and the service. Exits with 1 if one fails.")
    .action(async () => {
      const { examine } = await loadService();
      const { text, problems } = await examine(home, { cwd, running: process.execPath }, stoppable());
      await finish([text], problems > 0 ? EXIT.failed : EXIT.ok);
    });
}
