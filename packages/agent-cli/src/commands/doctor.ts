import { loadService } from "@haru/agent-life";
import { EXIT } from "../exit-codes.ts";
import { runFramed, type Where } from "./frame.ts";

export function runDoctorCommand(args: string[], where: Where): Promise<number> {
  return runFramed("doctor", args, where, (program, { home, signal, finish }) => {
    program
      .description("Check the set-up, each connection, the schedules and the service. Exits with 1 if one fails.")
      .action(async () => {
        const { examine } = await loadService();
        const { text, problems } = await examine(home, { cwd: where.cwd, running: process.execPath }, signal);
        await finish([text], problems > 0 ? EXIT.failed : EXIT.ok);
      });
  });
}
