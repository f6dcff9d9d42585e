import {
  type Agent,
  type JsonObject,
  pledgeReceipt,
  type ToolContext,
  type ToolOutput,
  textBlock,
} from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { codeHash } from "../programs/code-hash.ts";
import { runProgram } from "../programs/run.ts";
import type { Outcome, Program } from "../programs/types.ts";
import { missingVariables, storeVariable } from "../programs/variables.ts";
import { callOf } from "./calls.ts";
import { notRun, receiptFor, reportOf, wordsOf } from "./outcomes.ts";
import { recordEffect } from "./repeats.ts";
import { servicesFor } from "./services.ts";

/** A call that has been permitted. */
interface Permitted {
  program: Program;
  args: JsonObject;
  /** Of the code that was permitted. */
  hash: string | undefined;
  callId: string;
}

const CUT_OFF = "haru stopped while it was running, so it may or may not have happened.";

export async function execute(
  life: Life,
  agent: Agent,
  permitted: Permitted,
  { signal, progress }: ToolContext,
): Promise<ToolOutput> {
  const { program, args, hash, callId } = permitted;
  const { id, name, hasSideEffect } = program.manifest;
  await askForVariables(life, agent, program, signal);
  if (hash !== undefined && hash !== (await codeHash(program))) {
    throw new Error(`Not run: the code of ${id} changed after it was allowed.`);
  }
  if (signal.aborted) throw new Error("Not run: the turn ended first.");

  const call = callOf(agent, callId);
  const record = (outcome: Outcome): void => {
    if (!hasSideEffect) return;
    pledgeReceipt(agent, receiptFor(callId, name, outcome));
    recordEffect(life.host.agent.timeline, id, args, outcome.status);
  };
  record(notRun("unknown", CUT_OFF));
  const outcome = await runProgram(program, args, servicesFor(life, agent, id, call, progress), signal);
  call.outcome = outcome;
  record(outcome);
  return {
    content: [textBlock(reportOf(outcome, hasSideEffect))],
    isError: outcome.status !== "ok" && (hasSideEffect || outcome.status !== "skipped"),
    details: { type: "summary", text: wordsOf(outcome) },
  };
}

/** The values go from the hidden field to the credentials file, and nowhere else. */
async function askForVariables({ host }: Life, agent: Agent, program: Program, signal: AbortSignal): Promise<void> {
  const { id } = program.manifest;
  const { haruHome } = host.setup.homes;
  const ask = agent.identity && !agent.approve ? undefined : host.options.ask;
  const missing = await missingVariables(program, haruHome, host.options.env);
  if (missing.length > 0 && !ask) {
    const names = missing.map(({ name }) => name).join(", ");
    throw new Error(`Not run: ${id} needs ${names}. Set it in the environment, or run /${id} in haru to be asked.`);
  }
  for (const { name, description, isPlain } of missing) {
    const question = { title: `The skill ${id} needs ${name}`, details: description ? [description] : [], options: [] };
    const [value] = (await ask?.({ ...question, isSecret: !isPlain }, signal)) ?? [];
    if (!value?.trim()) throw new Error(`Not run: ${name} was not given.`);
    await storeVariable(haruHome, id, name, value);
  }
}
