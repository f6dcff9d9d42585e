import { type Agent, isOwnCall, type JsonObject, messageOf, type Traits, textBlock } from "@haru/agent-sdk";
import { whyMissing } from "../connections/skill-owner.ts";
import type { Life } from "../context.ts";
import { approvalsOf } from "../programs/approvals.ts";
import { checkArguments, WrongArguments } from "../programs/arguments.ts";
import { codeHash } from "../programs/code-hash.ts";
import type { Program } from "../programs/types.ts";
import { completeArguments, withKnown } from "../routing/asking.ts";
import { callOf, localeIn, RUN_SKILL, reachesOut, type SkillCallInput } from "./calls.ts";
import { execute } from "./execute.ts";
import { lineOf } from "./listing.ts";
import { owe } from "./outcomes.ts";
import { repeatReason } from "./repeats.ts";

type Prepared = { input: JsonObject } & Traits<SkillCallInput>;

const MAX_MATCHES = 15;

/** Settles all that a call would do before anybody is asked, so that what is approved is what runs. */
export async function prepare(
  life: Life,
  agent: Agent,
  input: SkillCallInput,
  callId: string,
  signal: AbortSignal,
): Promise<Prepared> {
  const programs = await life.programs.list(localeIn(life));
  if (input.id === "?") return searching(programs, input);
  const program = programs.find(({ manifest }) => manifest.id === input.id);
  if (!program) throw new Error(await whyMissing(input.id));
  const { manifest } = program;
  const call = Object.assign(callOf(agent, callId), { program });
  if (manifest.hasSideEffect) owe(agent, callId, call, manifest.name);

  const traits = traitsOf(program);
  // Nobody is asked for the inputs of a call that a rule denies.
  if (await isDenied(agent, input, traits)) return { ...traits, input };

  // A question ends the turn, which a skill that is itself running cannot wait for.
  const completing =
    call.depth > 0
      ? withKnown(life, manifest, input.args ?? {}, [])
      : completeArguments(life, agent, program, input.args ?? {}, signal);
  const completed = await completing.catch((error: unknown) => {
    call.isMistaken = error instanceof WrongArguments;
    throw error;
  });
  if ("waiting" in completed) {
    call.waiting = completed.waiting;
    throw new Error("Not run: it needs an answer from the user first.");
  }
  const { args, missing } = checkArguments(manifest, completed.args);
  if (missing.length > 0) throw new Error(`Not run: it needs ${missing.join(", ")}.`);

  const proposal = await proposed(life, program, args, signal).catch((error: unknown) => {
    // Only where the user is sure to see the model's next guess, as at which of two events was meant.
    call.isMistaken = "propose" in program.source && !program.source.load;
    throw error;
  });
  const hash = reachesOut(program) ? await codeHash(program) : undefined;
  const reason = manifest.hasSideEffect ? reasonToAsk(life, agent, program, args, callId) : undefined;
  return {
    ...traits,
    input: { ...input, args },
    bringsOutsideText: manifest.bringsOutsideText,
    needsApproval: reason ?? proposal?.reason,
    isExact: proposal?.reason !== undefined,
    consent: hash === undefined ? undefined : await consentTo(life, manifest.id, hash),
    preview: async () => ({ type: "summary", text: proposal?.text ?? describeArguments(args) }),
    run: (_, context) => execute(life, agent, { program: proposal?.program ?? program, args, hash, callId }, context),
  };
}

/** What the skill would do, and the skill bound to just that. */
async function proposed(
  life: Life,
  program: Program,
  args: JsonObject,
  signal: AbortSignal,
): Promise<{ text: string; reason: string | undefined; program: Program } | undefined> {
  const { source, manifest } = program;
  if ("folder" in source || !source.propose) return undefined;
  const kit = { haruHome: life.host.setup.homes.haruHome, env: life.host.options.env, signal };
  const { text, reason, run } = await source.propose(args, localeIn(life), kit).catch((cause: unknown) => {
    throw Object.assign(new Error(messageOf(cause), { cause }), { outsideText: manifest.bringsOutsideText });
  });
  return {
    text,
    reason: reason ?? (source.load ? undefined : "it does exactly this"),
    program: { ...program, source: { ...source, load: async () => run } },
  };
}

function traitsOf({ source }: Program): Traits<SkillCallInput> {
  if ("folder" in source || source.reach === "outward") return {};
  return source.reach === "read" ? { tier: "read" } : { tier: "write", isOutward: true, paths: async () => [] };
}

async function isDenied(agent: Agent, input: SkillCallInput, traits: Traits<SkillCallInput>): Promise<boolean> {
  const tool = { name: RUN_SKILL, tier: traits.tier ?? "destructive", isOutward: traits.isOutward };
  const circumstances = { mode: agent.mode(), shellDirectory: agent.cwd, hasOutsideText: false };
  return (
    (await agent.permissions.judge({ tool, input, subject: input.id, paths: [] }, circumstances)).verdict === "deny"
  );
}

/** Neither "always" nor a rule spares these questions: both name the skill, and not where it sends to. */
function reasonToAsk(life: Life, agent: Agent, program: Program, args: JsonObject, callId: string): string | undefined {
  const { id } = program.manifest;
  const repeat = repeatReason(life.host.agent.timeline, id, args, !isOwnCall(callId));
  if (repeat || !reachesOut(program) || !agent.hasOutsideText()) return repeat;
  return `this session holds text that strangers wrote, and ${id} has a side effect`;
}

async function consentTo({ host }: Life, id: string, hash: string): Promise<Prepared["consent"]> {
  const ledger = approvalsOf(host.setup.homes.haruHome, id);
  return {
    isGiven: await ledger.has(hash),
    label: `${id} (sha256 ${hash.slice(0, 12)})`,
    give: () =>
      ledger
        .add([hash])
        .catch((error) => host.warn(`Allowed this once, but the rule was not saved: ${messageOf(error)}`)),
  };
}

/** The later lines of a value are indented, so that none can pass for another argument. */
function describeArguments(args: JsonObject): string {
  return Object.entries(args)
    .map(([name, value]) =>
      `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`.replaceAll("\n", "\n  │ "),
    )
    .join("\n");
}

/** For when there are too many skills to list in full. */
function searching(programs: Program[], input: SkillCallInput): Prepared {
  const words = String(input.args?.query ?? "")
    .normalize()
    .toLowerCase()
    .split(/\s+/);
  const scored = programs.map((program) => {
    const line = lineOf(program);
    return { line, score: words.filter((word) => line.normalize().toLowerCase().includes(word)).length };
  });
  const best = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  const text =
    best
      .slice(0, MAX_MATCHES)
      .map(({ line }) => line)
      .join("\n") || "No program skill matches.";
  return { input, tier: "read", run: async () => ({ content: [textBlock(text)] }) };
}
