import { mkdir } from "node:fs/promises";
import { type JsonObject, messageOf, printable, unlessAborted } from "@haru/agent-sdk";
import { UnknownOutcomeError } from "../connections/http.ts";
import type { Mask } from "./mask.ts";
import type { SkillMemory } from "./memory.ts";
import { prepareOutputs } from "./outputs.ts";
import { checkResult, outcomeOf } from "./result.ts";
import { asJson, Context } from "./skill-context.ts";
import { sourcesOf } from "./sources.ts";
import { TimeLimit } from "./time-limit.ts";
import type {
  BuiltIn,
  Ending,
  Kit,
  Outcome,
  Program,
  Services,
  SkillContext,
  SkillInput,
  SkillResult,
} from "./types.ts";

const MAX_PROGRESS_CHARACTERS = 64_000;

export interface Run {
  program: Program;
  args: JsonObject;
  services: Services;
  variables: Map<string, string>;
  mask: Mask;
  signal: AbortSignal;
}

export interface Attempt {
  outcome: Outcome;
  mayRetry: boolean;
}

/** Runs the skill's code once, and saves what it asks to if it ends well. It throws only before the code starts. */
export async function attempt(run: Run, memory: SkillMemory): Promise<Attempt> {
  const { program, services, mask } = run;
  const { manifest } = program;
  const input: SkillInput = {
    args: structuredClone(run.args),
    trigger: { type: "manual", id: "manual", time: new Date().toISOString() },
    sources: sourcesOf(services),
    memory: await memory.read(),
  };
  const progress = boundedProgress(run);
  const ending = await execute(run, memory, input, progress);

  const failure = (summary: string): Outcome => outcomeOf({ title: manifest.name, summary: mask(summary) }, "error");
  // With no result to go by, haru cannot tell whether a side effect took place.
  const unclear = (summary: string): Outcome => ({
    ...failure(summary),
    status: manifest.hasSideEffect ? "unknown" : "error",
  });
  const mayRetry = !manifest.hasSideEffect && !ending.hasActed;
  if (ending.kind === "not started") return { outcome: failure(ending.cause), mayRetry: false };
  if (ending.kind === "threw") return { outcome: failure(ending.cause), mayRetry };
  if (ending.kind !== "returned") return { outcome: unclear(ending.cause), mayRetry };

  let result: SkillResult;
  try {
    result = masked(checkResult(ending.value), mask);
  } catch (error) {
    return { outcome: unclear(`The skill's result cannot be used. ${messageOf(error)}`), mayRetry: false };
  }
  const { status = "ok", outputs = {} } = result;
  if (status !== "ok") return { outcome: outcomeOf(result, status), mayRetry: mayRetry && status === "error" };
  try {
    const saveOutputs = await prepareOutputs(manifest.outputs, outputs, input, services.haruHome);
    const saveMemory = await memory.prepare();
    const saved = await saveOutputs();
    await saveMemory();
    for (const id of Object.keys(outputs).filter((key) => !manifest.outputs.some((spec) => spec.id === key))) {
      progress(`warning: the output ${id} is not among outputs in skill.yaml, so it was not saved`);
    }
    return { outcome: outcomeOf(result, "ok", saved), mayRetry: false };
  } catch (error) {
    return { outcome: unclear(`The skill ran, but its results were not saved. ${messageOf(error)}`), mayRetry: false };
  }
}

function masked({ status, title = "", summary = "", ...rest }: SkillResult, mask: Mask): SkillResult {
  const { data = {}, suggestions = [], outputs = {} } = rest;
  const texts = Object.entries(outputs).map(([id, { content, frontmatter = {} }]) => [
    id,
    { content: mask(content), frontmatter: mask(frontmatter) },
  ]);
  const shown = { title: mask(title), summary: mask(summary), data: mask(data), suggestions: mask(suggestions) };
  return { status, ...shown, outputs: Object.fromEntries(texts) };
}

async function execute(
  run: Run,
  memory: SkillMemory,
  input: SkillInput,
  progress: (text: string) => void,
): Promise<Ending & { hasActed: boolean }> {
  const { program, services, mask, variables } = run;
  const { manifest, source } = program;
  const clock = new TimeLimit(manifest.timeoutMs);
  const signal = AbortSignal.any([run.signal, clock.signal]);
  const context = new Context({ program, services, memory, mask, clock, signal, progress });
  try {
    let ending: Ending;
    if ("folder" in source) {
      await mkdir(input.sources.workspace, { recursive: true, mode: 0o700 });
      const { runChild } = await import("./child/run-child.ts");
      const launch = { manifest, folder: source.folder, env: services.env, variables };
      ending = await runChild(launch, context.ctx, input, progress, signal);
    } else {
      const kit = { haruHome: services.haruHome, env: services.env, signal };
      ending = await runBuiltIn(source, context.ctx, input, kit);
    }

    if (signal.aborted && (ending.kind === "cut off" || ending.kind === "not started")) {
      const late = `The skill was stopped at its time limit of ${manifest.timeoutMs / 1000} s.`;
      ending.cause = run.signal.aborted ? "The skill was interrupted." : late;
    }
    if (ending.kind === "returned") await unlessAborted(context.settled(), signal).catch(() => {});
    return { ...ending, hasActed: context.hasActed };
  } finally {
    clock.end();
    await context.close();
  }
}

async function runBuiltIn(source: BuiltIn, ctx: SkillContext, input: SkillInput, kit: Kit): Promise<Ending> {
  const { signal } = kit;
  const run = await source.load?.();
  if (!run) return { kind: "not started", cause: "It runs only in a session, once you have seen and approved it." };
  if (signal.aborted) return { kind: "not started", cause: messageOf(signal.reason) };
  try {
    const value = await unlessAborted(Promise.resolve(run(ctx, structuredClone(input), kit)), signal);
    return { kind: "returned", value: asJson(value) };
  } catch (error) {
    const isCutOff = signal.aborted || error instanceof UnknownOutcomeError;
    return { kind: isCutOff ? "cut off" : "threw", cause: messageOf(error) };
  }
}

function boundedProgress({ services, mask }: Run): (text: string) => void {
  let left = MAX_PROGRESS_CHARACTERS;
  return (text) => {
    if (left < 0) return;
    left -= text.length + 1;
    // Colours may lie in the middle of a secret, and a secret may hold what is not printable.
    services.progress(left < 0 ? "[The rest of what the skill printed is left out.]" : mask(printable(mask(text))));
  };
}
