import { type Attachment, type CommandContext, issueAnswer } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { resultNote } from "../session/result-note.ts";
import { listWorkflows } from "./list.ts";
import { runWorkflow, type WorkflowRequest } from "./run.ts";
import { wishesOf } from "./wishes.ts";

const ANSWERED = "haru has answered that message itself. Do not answer it, or run the workflow's skills again.";
const FLAG = /(?:^|\s)--(restart|retry-unknown|skip-unknown|args)(?=\s|$)/g;

/** `/workflow`. It takes a turn of its own, so that the receipts are recorded as any others are. */
export async function workflowCommand(
  life: Life,
  typed: string,
  { agent, signal }: CommandContext,
): Promise<Attachment[]> {
  const request = /^(?:list)?$/.test(typed.trim()) ? undefined : requestOf(typed.trim());
  agent.conversation.tell("program", { text: ANSWERED });
  const { text } = request ? await runWorkflow(life, agent, request, signal) : await listWorkflows(life);
  issueAnswer(agent, text);
  agent.conversation.conclude();
  return [await resultNote(agent, "/workflow", text)];
}

function requestOf(typed: string): WorkflowRequest {
  const [open, close] = [typed.indexOf("{"), typed.lastIndexOf("}")];
  const args = open < 0 ? undefined : typed.slice(open, close > open ? close + 1 : undefined);
  const words = args ? typed.replace(args, " ").replace(/\s'\s*'/, " ") : typed;
  const flags = [...words.matchAll(FLAG)].map(([, flag]) => flag);
  const name = words
    .replace(FLAG, "")
    .replace(/^run\s+(?=\S)/, "")
    .trim();
  if (!name || /(?:^|\s)--/.test(name) || (flags.includes("args") && !args)) {
    throw new Error("Usage: /workflow NAME [JSON] [--restart | --retry-unknown | --skip-unknown]");
  }
  const [restart, retryUnknown, skipUnknown] = ["restart", "retry-unknown", "skip-unknown"].map((flag) =>
    flags.includes(flag),
  );
  return { name, approval: "given", ...wishesOf({ args, restart, retryUnknown, skipUnknown }) };
}
