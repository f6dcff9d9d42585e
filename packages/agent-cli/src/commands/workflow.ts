import { isatty } from "node:tty";
import {
  listWorkflows,
  type Place,
  runWorkflow,
  type WorkflowFlags,
  wishesOf,
  withQuietSession,
} from "@haru/agent-life";
import { type AgentEvent, describeReceipt, messageOf } from "@haru/agent-sdk";
import { Command, CommanderError } from "commander";
import { EXIT } from "../exit-codes.ts";
import { onExitSignal } from "../signals.ts";
import { jsonLine, print } from "../stdout.ts";
import { printable } from "../terminal-text.ts";
import { lineQuestions } from "./plugin-questions.ts";

type Where = Pick<Place, "cwd" | "env">;

/** `haru workflow …`, given what follows `workflow`. */
export async function runWorkflowCommand(args: string[], place: Where): Promise<number> {
  let code: number = EXIT.ok;
  const program = new Command("haru workflow").description("Run skills one after another.").exitOverride();
  program.configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) });
  program
    .command("list")
    .description("list the workflows in ~/.haru/workflows, and check each")
    .option("--json", "an array of workflows")
    .action(async ({ json }: { json?: boolean }) => {
      const { workflows, text } = await withQuietSession(place, listWorkflows);
      code = await print(json ? jsonLine(workflows) : `${printable(text)}\n`);
    });
  program
    .command("run <name>")
    .description("run a workflow, or resume its unfinished run")
    .option("--args <json>", "its arguments, as an object")
    .option("--json", "the status and each step's result")
    .option("--restart", "start afresh, repeating what an unfinished run did")
    .option("--retry-unknown", "run again a step that may already have happened")
    .option("--skip-unknown", "go on without such a step")
    .action(async (name: string, flags: WorkflowFlags & { json?: boolean }) => {
      code = await run(name, flags, place);
    });
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    throw error;
  }
  return code;
}

async function run(name: string, flags: WorkflowFlags & { json?: boolean }, place: Where): Promise<number> {
  const controller = new AbortController();
  let signalled: number | undefined;
  const stopListening = onExitSignal((exitCode) => {
    signalled = exitCode;
    controller.abort();
  });
  const listener = (event: AgentEvent): void => {
    if (event.type === "receipt" && !flags.json) void print(`${printable(describeReceipt(event.receipt))}\n`);
    if (event.type === "notice") process.stderr.write(`${printable(event.text)}\n`);
  };
  const ask = isatty(0) && isatty(2) ? lineQuestions(() => controller.abort()).ask : undefined;
  try {
    const request = { name, approval: "given" as const, ...wishesOf(flags) };
    const report = await withQuietSession(place, (life, agent, signal) => runWorkflow(life, agent, request, signal), {
      ask,
      listener,
      signal: controller.signal,
    });
    const printed = await print(flags.json ? jsonLine(report) : `${printable(report.text)}\n`);
    return signalled ?? (printed || (report.status === "ok" || report.status === "partial" ? EXIT.ok : EXIT.failed));
  } catch (error) {
    if (flags.json) await print(jsonLine({ workflow: name, status: "error", steps: [], text: messageOf(error) }));
    throw error;
  } finally {
    stopListening();
  }
}
