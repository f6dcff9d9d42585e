import { isatty } from "node:tty";
import { ConfigError, messageOf, NoModelError, type SessionOptions } from "@haru/agent-sdk";
import { type Flags, parseArguments } from "./arguments.ts";
import { EXIT } from "./exit-codes.ts";
import { runHeadless } from "./headless/run-headless.ts";
import { printable } from "./terminal-text.ts";

const inTerminal = isatty(0) && isatty(1);

const SUBCOMMANDS = {
  sessions: async () => (await import("./commands/sessions.ts")).runSessionsCommand,
  plugin: async () => (await import("./commands/plugin.ts")).runPluginCommand,
  mcp: async () => (await import("./commands/mcp.ts")).runMcpCommand,
};

async function main(): Promise<number> {
  const invocation = parseArguments(process.argv.slice(2));
  if (invocation.command === "setup") return setUp("", { outputFormat: "text" });
  if (invocation.command !== "run") {
    const run = await SUBCOMMANDS[invocation.command]();
    return run(invocation.args, { cwd: process.cwd(), env: process.env });
  }
  const { prompt, flags } = invocation;
  if (flags.demo) return demo(flags);
  if (isHeadless(flags)) return runHeadless(sessionOptions(flags), prompt, flags);
  try {
    return await interact(sessionOptions(flags), flags, { prompt, pickSession: flags.resume === true });
  } catch (error) {
    // Set-up would put another model in place of the one that was asked for.
    const hasChosen = flags.model !== undefined || flags.continue || flags.resume;
    if (error instanceof NoModelError && !hasChosen) return setUp(prompt, flags);
    throw error;
  }
}

function isHeadless(flags: Flags): boolean {
  return flags.print === true || flags.outputFormat !== "text" || !inTerminal;
}

function sessionOptions(flags: Flags): SessionOptions {
  return {
    model: flags.model,
    effort: flags.effort,
    permissionMode: flags.permissionMode,
    allowedTools: flags.allowedTools,
    disallowedTools: flags.disallowedTools,
    trust: flags.trust,
    name: flags.name,
    sessionId: flags.sessionId,
    maxBudgetUsd: flags.maxBudgetUsd,
    agent: flags.agent,
    agents: flags.agents,
    mcpConfig: flags.mcpConfig,
    strictMcpConfig: flags.strictMcpConfig,
    bare: flags.bare,
    cwd: process.cwd(),
    env: process.env,
    pluginDirs: flags.pluginDir,
    addDirs: flags.addDir,
    maxRounds: flags.maxTurns,
    continue: flags.continue,
    resume: flags.resume === true ? undefined : flags.resume,
    fork: flags.forkSession,
    persist: flags.sessionPersistence,
  };
}

async function interact(
  options: SessionOptions,
  { inline }: Flags,
  extras: { prompt: string; banner?: string; pickSession?: boolean },
): Promise<number> {
  const { runTui } = await import("./tui/run-tui.ts");
  return runTui(options, { ...extras, inline, prompt: extras.prompt.trim() || undefined });
}

async function setUp(prompt: string, flags: Flags): Promise<number> {
  if (!inTerminal) throw new ConfigError("The set-up needs a terminal. In a script, put a key in the environment.");
  const { runSetup } = await import("./tui/setup/run-setup.tsx");
  const choice = await runSetup(process.env);
  if (choice === "cancelled") return EXIT.usage;
  if (choice === "demo") return demo(flags);
  return interact({ ...sessionOptions(flags), model: choice.model }, flags, { prompt });
}

async function demo(flags: Flags): Promise<number> {
  const { createDemo } = await import("./demo/demo.ts");
  const { options, prompt, banner, remove } = await createDemo(process.env);
  const session = { ...sessionOptions(flags), ...options };
  try {
    if (!isHeadless(flags)) return await interact(session, flags, { prompt, banner });
    process.stderr.write(`${banner}\n`);
    // Nobody can approve here, and the script's few commands are fixed.
    return await runHeadless(
      { ...session, permissionMode: flags.permissionMode ?? "bypassPermissions" },
      prompt,
      flags,
    );
  } finally {
    await remove();
  }
}

process.exit(
  await main().catch((error: unknown) => {
    process.stderr.write(`haru: ${printable(messageOf(error))}\n`);
    return error instanceof ConfigError ? EXIT.usage : EXIT.failed;
  }),
);
