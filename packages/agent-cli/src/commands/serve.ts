import { loadServe } from "@haru/agent-life";
import { runFramed, type Where } from "./frame.ts";
import { giveMemoryBack } from "./serve-memory.bun.ts";

const QUIET_MS = 3000;
const STOP_LIMIT_MS = 15_000;

export async function runServeCommand(args: string[], where: Where): Promise<number> {
  let wasStopped = false;
  const code = await runFramed("serve", args, where, (program, { home, signal }) => {
    program
      .description("Run the schedules, the chats and the endpoint, until stopped. It logs to stdout.")
      .action(async () => {
        const { serve } = await loadServe();
        // The service outlives whatever reads its log.
        process.stdout.on("error", () => {});
        signal.addEventListener("abort", () => setTimeout(() => process.exit(1), STOP_LIMIT_MS));
        const tidying = setTimeout(giveMemoryBack, QUIET_MS);
        await serve({
          ...home,
          signal,
          write(line) {
            process.stdout.write(`${new Date().toISOString()} ${line}\n`);
            // All work ends in a line of the log, so this gives memory back after it, and never runs while idle.
            tidying.refresh();
          },
          onStray: (handle) => void process.on("uncaughtException", handle).on("unhandledRejection", handle),
        });
        wasStopped = true;
      });
  });
  // A signal is the usual way to stop it, and no failure.
  return wasStopped ? 0 : code;
}
