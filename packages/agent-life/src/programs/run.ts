import { setTimeout as sleep } from "node:timers/promises";
import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { checkArguments } from "./arguments.ts";
import { attempt, type Run } from "./attempt.ts";
import { createMask } from "./mask.ts";
import { callingSkills, SkillMemory } from "./memory.ts";
import { outcomeOf } from "./result.ts";
import type { Outcome, Program, Services } from "./types.ts";
import { declaredVariables, unsetVariables } from "./variables.ts";

const MAX_DEPTH = 4;

/** Runs a skill that has been approved. It never throws. */
export async function runProgram(
  program: Program,
  args: JsonObject,
  services: Services,
  signal: AbortSignal,
): Promise<Outcome> {
  try {
    return await withRetries(await prepare(program, args, services, signal));
  } catch (error) {
    const summary = signal.aborted ? "The skill was interrupted." : messageOf(error);
    return outcomeOf({ title: program.manifest.name, summary }, "error");
  }
}

async function prepare(program: Program, given: JsonObject, services: Services, signal: AbortSignal): Promise<Run> {
  const { manifest } = program;
  const callers = callingSkills();
  if (callers.length >= MAX_DEPTH) {
    throw new Error(
      `Skills may call each other ${MAX_DEPTH} deep: ${[...callers.reverse(), manifest.id].join(" → ")}.`,
    );
  }
  const { args, missing } = checkArguments(manifest, given);
  if (missing.length > 0) throw new Error(`${manifest.id} needs a value for ${missing.join(", ")}.`);
  const variables = await declaredVariables(manifest, services.haruHome, services.env);
  const unset = unsetVariables(manifest, variables).map(({ name }) => name);
  if (unset.length > 0)
    throw new Error(`${manifest.id} did not start, because it needs ${unset.join(", ")} to be set.`);
  return { program, args, services, variables, mask: createMask(manifest, variables), signal };
}

async function withRetries(run: Run): Promise<Outcome> {
  const { program, services, signal } = run;
  const { maxAttempts, delayMs } = program.manifest.retry;
  for (let retries = 0; ; retries++) {
    const memory = new SkillMemory(program.manifest, services.haruHome);
    const { outcome, mayRetry } = await memory.hold(services.haruHome, signal, () => {
      signal.throwIfAborted();
      return attempt(run, memory);
    });
    if (!mayRetry || retries >= maxAttempts || signal.aborted) return outcome;
    await sleep(delayMs, undefined, { signal });
  }
}
