import { createInterface, type Interface } from "node:readline";
import { type LoginPrompt, type McpAdmin, openMcpAdmin, type SettingSource } from "@haru/agent-sdk";
import { type Command, Option } from "commander";
import { collect } from "../flags/values.ts";
import { remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";
import { type EntryFlags, entryFromFlags, entryFromJson } from "./mcp-entry.ts";

interface SaveFlags {
  scope: SettingSource;
  share?: boolean;
}

export function define(program: Command, { cwd, env, finish }: Frame): void {
  const run = async (work: (admin: McpAdmin) => Promise<string>, trust?: boolean): Promise<void> =>
    finish([await work(await openMcpAdmin({ cwd, env, trust }, remark))]);
  program.description("Manage MCP servers.");
  const scope = (): Option =>
    new Option("-s, --scope <scope>", "local: you, here; project: everyone, here; user: you, everywhere").choices([
      "local",
      "project",
      "user",
    ]);
  const saving = (usage: string): Command =>
    program
      .command(usage)
      .addOption(scope().default("local"))
      .option("--share", "let headers and variables into a file that git tracks");
  const starting = (usage: string): Command =>
    program.command(usage).option("--trust", "use this folder's servers too, without asking");

  saving("add <name> <command-or-url> [args...]")
    .description("add a server: NAME URL, or NAME -- COMMAND [ARGS]")
    .addOption(new Option("-t, --transport <type>", "by default, http for a URL").choices(["stdio", "http", "sse"]))
    .option("-e, --env <NAME=value>", "a variable for the command; repeatable", collect)
    .option("-H, --header <Name: value>", "a header for the URL; repeatable", collect)
    .option("--client-id <id>", "an OAuth client that is already registered")
    .option("--callback-port <port>", "the port that it was registered with", Number)
    .action((name: string, target: string, rest: string[], { scope, share, ...flags }: SaveFlags & EntryFlags) =>
      run((admin) => admin.add({ name, scope, shares: share, entry: entryFromFlags(target, rest, flags) })),
    );
  saving("add-json <name> <json>")
    .description("add a server from its entry")
    .action((name: string, json: string, { scope, share }: SaveFlags) =>
      run((admin) => admin.add({ name, scope, shares: share, entry: entryFromJson(json) })),
    );
  starting("list")
    .description("start each server, and show whether it works")
    .action(({ trust }: { trust?: boolean }) => run((admin) => admin.list(), trust));
  starting("get <name>")
    .description("show a server and its tools")
    .action((name: string, { trust }: { trust?: boolean }) => run((admin) => admin.get(name), trust));
  program
    .command("remove <name>")
    .description("remove a server and its login")
    .addOption(scope())
    .action((name: string, flags: Partial<SaveFlags>) => run((admin) => admin.remove(name, flags.scope)));
  starting("login <name>")
    .description("log in to a remote server")
    .action((name: string, { trust }: { trust?: boolean }) => run((admin) => logIn(name, admin), trust));
  starting("logout <name>")
    .description("forget a server's tokens")
    .action((name: string, { trust }: { trust?: boolean }) => run((admin) => admin.logOut(name), trust));
}

async function logIn(name: string, admin: McpAdmin): Promise<string> {
  let input: Interface | undefined;
  let lines: AsyncIterator<string> | undefined;
  const prompt: LoginPrompt = async ({ address, isRetry }) => {
    if (isRetry) remark("That is not the address that this login ended at. Paste the whole of it.");
    else remark(`Log in at ${address}\nIf your browser is on another machine, paste the address that it ends at.`);
    input ??= createInterface({ input: process.stdin });
    lines ??= input[Symbol.asyncIterator]();
    const line = await lines.next();
    // With no more input, only the browser can finish.
    return line.done ? new Promise(() => {}) : line.value;
  };
  try {
    return await admin.logIn(name, prompt, new AbortController().signal);
  } finally {
    input?.close();
  }
}
