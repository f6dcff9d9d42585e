import { loadConnections } from "@haru/agent-life";
import { ConfigError, outputOf } from "@haru/agent-sdk";
import type { Command } from "commander";
import type { Frame } from "./frame.ts";

export function define(program: Command, { home, dialog, stoppable, finish }: Frame): void {
  program
    .description("Set up a service. With no name, list them. Answers may also be piped in, one a line.")
    .argument("[name]", "the service")
    .argument("[account]", "your own name for one of several accounts, such as work")
    .option("--remove", "disconnect it, and delete its secrets")
    .action(async (given: string | undefined, account: string | undefined, flags: { remove?: boolean }) => {
      const { connect, disconnect, listServices } = await loadConnections();
      const name = given?.toLowerCase();
      if (name !== undefined) {
        if (!flags.remove) return connect(home, { name, account }, dialog, stoppable());
        return finish(await disconnect(home, name, account));
      }
      if (flags.remove) throw new ConfigError("Name what to remove: haru connect NAME [ACCOUNT] --remove");
      const rows = (await listServices(home)).map(({ name, about, isConnected, accounts }) => [
        name,
        isConnected ? `✓ ${accounts.join(", ") || "connected"}` : "",
        about,
      ]);
      await finish([outputOf([{ type: "table", rows }]).text, "", "To set one up: haru connect NAME [ACCOUNT]"]);
    });
}
