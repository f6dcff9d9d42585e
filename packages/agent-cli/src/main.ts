import { isatty } from "node:tty";
import { runServeWorker, runWorkerCommand, SERVE_WORKER_COMMAND, startCatchUp, WORKER_COMMAND } from "@haru/agent-life";
import { ConfigError, locateHomes, messageOf, NoModelError, type SessionOptions } from "@haru/agent-sdk";
import { parseArguments } from "./arguments.ts";
import { EXIT } from "./exit-codes.ts";
import type { Flags } from "./flags/flags.ts";
import { sessionOptions } from "./flags/session-options.ts";
import { runHeadless } from "./headless/run-headless.ts";
import { remark } from "./stdout.ts";

const inTerminal = isatty(0) && isatty(1);

async function main(): Promise<number> {
  if (process.argv[2] === WORKER_COMMAND) return runWorkerCommand();
  if (process.argv[2] === SERVE_WORKER_COMMAND) {
    const { loadSay } = await import("./tui/language/say.ts");
    await runServeWorker({ haruHome: locateHomes(process.env).haruHome, env: process.env }, loadSay);
    return EXIT.failed;
  }
  const invocation = parseArguments(process.argv.slice(2));
  if (invocation.command === "setup") return setUp("", invocation.flags);
  if (invocation.command === "subcommand") {
    const { runSubcommand } = await import("./commands/run.ts");
    return runSubcommand(invocation.subcommand, invocation.args, { cwd: process.cwd(), env: process.env });
  }
  const { prompt, flags } = invocation;
  if (flags.demo) return demo(flags);
  if (isHeadless(flags)) return runHeadless(prompt, flags);
  try {
    return await interact(await sessionOptions(flags, "terminal"), flags, {
      prompt,
      pickSession: flags.resume === true,
    });
  } catch (error) {
    // Set-up would put another model in place of the one that was asked for.
    const hasChosen = flags.model !== undefined || flags.continue || flags.resume;
    if (error instanceof NoModelError && !hasChosen) return setUp(prompt, flags);
    throw error;
  }
}

function isHeadless(flags: Flags): boolean {
  const isForScripts = flags.outputFormat !== "text" || flags.inputFormat === "stream-json" || flags.jsonSchema;
  return Boolean(flags.print || isForScripts || !inTerminal);
}

async function interact(
  options: SessionOptions,
  flags: Flags,
  extras: { prompt: string; banner?: string; pickSession?: boolean },
): Promise<number> {
  const { runTui } = await import("./tui/run-tui.ts");
  let stopCatchUp: (() => Promise<void>) | undefined;
  const opened = (): void => {
    if (!flags.bare && !flags.demo && flags.memory !== false) stopCatchUp = startCatchUp(options);
  };
  try {
    return await runTui(options, {
      ...extras,
      inline: flags.inline,
      opened,
      prompt: extras.prompt.trim() || undefined,
    });
  } finally {
    await stopCatchUp?.();
  }
}

async function setUp(prompt: string, flags: Flags): Promise<number> {
  if (!inTerminal) throw new ConfigError("The set-up needs a terminal. In a script, put a key in the environment.");
  const { runSetup } = await import("./tui/setup/run-setup.ts");
  const choice = await runSetup(process.env);
  if (choice === "cancelled") return EXIT.usage;
  if (choice === "demo") return demo(flags);
  return interact({ ...(await sessionOptions(flags, "terminal")), model: choice.model }, flags, { prompt });
}

async function demo(flags: Flags): Promise<number> {
  const { createDemo } = await import("./demo/demo.ts");
  const { options, prompt, banner, remove } = await createDemo(process.env);
  try {
    if (!isHeadless(flags)) {
      return await interact({ ...(await sessionOptions(flags, "terminal")), ...options }, flags, { prompt, banner });
    }
    remark(banner);
    // Nobody can approve here, and the script's few commands are fixed.
    return await runHeadless(prompt, { permissionMode: "bypassPermissions", ...flags }, options);
  } finally {
    await remove();
  }
}

process.exit(
  await main().catch((error: unknown) => {
    remark(`haru: ${messageOf(error)}`);
    return error instanceof ConfigError ? EXIT.usage : EXIT.failed;
  }),
);
