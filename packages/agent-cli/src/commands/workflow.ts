import { listWorkflows, runWorkflow, type WorkflowFlags, wishesOf, withQuietSession } from "@haru/agent-life";
import { type AgentEvent, describeReceipt, messageOf, printable } from "@haru/agent-sdk";
import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import { print, remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";

export function define(program: Command, frame: Frame): void {
  const { cwd, env, finish, finishWithJson } = frame;
  program.description("Run skills one after another.");
  program
    .command("list")
    .description("list the workflows in ~/.haru/workflows, and check each")
    .option("--json", "an array of workflows")
    .action(async ({ json }: { json?: boolean }) => {
      const { workflows, text } = await withQuietSession({ cwd, env }, listWorkflows);
      await (json ? finishWithJson(workflows) : finish([text]));
    });
  program
    .command("run <name>")
    .description("run a workflow, or resume its unfinished run")
    .option("--args <json>", "its arguments, as an object")
    .option("--json", "the status and each step's result")
    .option("--restart", "start afresh, repeating what an unfinished run did")
    .option("--retry-unknown", "run again a step that may already have happened")
    .option("--skip-unknown", "go on without such a step")
    .action((name: string, flags: WorkflowFlags & { json?: boolean }) => run(name, flags, frame));
}

async function run(name: string, flags: WorkflowFlags & { json?: boolean }, frame: Frame): Promise<void> {
  const { cwd, env, questions, stoppable, finish, finishWithJson } = frame;
  const listener = (event: AgentEvent): void => {
    if (event.type === "receipt" && !flags.json) void print(`${printable(describeReceipt(event.receipt))}\n`);
    if (event.type === "notice") remark(event.text);
  };
  try {
    const request = { name, approval: "given" as const, ...wishesOf(flags) };
    const report = await withQuietSession(
      { cwd, env },
      (life, agent, signal) => runWorkflow(life, agent, request, signal),
      { ask: questions?.ask, listener, signal: stoppable() },
    );
    const code = report.status === "ok" || report.status === "partial" ? EXIT.ok : EXIT.failed;
    await (flags.json ? finishWithJson(report, code) : finish([report.text], code));
  } catch (error) {
    if (flags.json) await finishWithJson({ workflow: name, status: "error", steps: [], text: messageOf(error) });
    throw error;
  }
}
