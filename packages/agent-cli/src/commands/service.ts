import { type Finding, loadService } from "@haru/agent-life";
import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import type { Frame } from "./frame.ts";

const MARKS = { ok: "✓", warning: "!", failed: "✗" };
/** As systemctl's. */
const NOT_RUNNING = 3;

export function define(program: Command, { home, dialog, stoppable, finish }: Frame): void {
  const report = (findings: Finding[], code: number = EXIT.ok): Promise<void> => {
    const lines = findings.map(({ verdict, text }) => `${MARKS[verdict]} ${text.replaceAll("\n", "\n  ")}`);
    return finish(lines, code || (findings.some(({ verdict }) => verdict === "failed") ? EXIT.failed : EXIT.ok));
  };
  program.description("Keep haru serve running, under systemd or launchd.");
  program
    .command("install")
    .description("start it now and with the machine, or bring it up to date")
    .option("-y, --yes", "store the keys that only this shell has, without asking")
    .action(async ({ yes }: { yes?: boolean }) => {
      const user = yes ? { say: dialog.say, confirm: async () => true } : dialog;
      await report(await (await loadService()).installService(home, process.execPath, user, stoppable()));
    });
  program
    .command("status")
    .description("say whether it runs; exits with 3 if it does not")
    .action(async () => {
      const { checkService, servingNow } = await loadService();
      const findings = await checkService(home, process.execPath, stoppable());
      await report(findings, (await servingNow(home.haruHome)) ? EXIT.ok : NOT_RUNNING);
    });
  program
    .command("uninstall")
    .description("stop it and remove it; your data stays")
    .action(async () => finish(await (await loadService()).uninstallService(home, stoppable())));
}
