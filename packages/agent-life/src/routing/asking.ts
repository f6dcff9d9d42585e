import { type Agent, callsOf, type Entry, entriesOf, headOf, type JsonObject, listOf, textOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { checkArguments } from "../programs/arguments.ts";
import { type Input, inputsOf, typeOf } from "../programs/inputs.ts";
import type { Manifest, Program } from "../programs/types.ts";
import { drop } from "./drop.ts";
import { keepIfLasting, keptValues } from "./lasting.ts";
import { readValue } from "./read-value.ts";
import { openQuestionOf, type Question, record, recordsOf, sincePrompt } from "./records.ts";
import { isCancel, MAX_MISSES } from "./replies.ts";
import { type Words, wordsFor } from "./words.ts";

/** Of a longer one, the rest is in its prompt. */
const MAX_REQUEST = 2000;

/**
 * Fills in the required inputs that `args` lacks. Call it before approval is asked for. `waiting` is the question
 * that the caller shows and ends the turn with; the next message answers it. Outside a prompt's turn, it asks through
 * `options.ask`. It throws for a wrong value, and where nobody can be asked.
 */
export async function completeArguments(
  life: Life,
  agent: Agent,
  program: Program,
  given: JsonObject,
  signal: AbortSignal,
): Promise<{ args: JsonObject } | { waiting: string }> {
  const { manifest } = program;
  const turn = agent.identity ? [] : sincePrompt(agent.timeline.entries);
  const { args, missing } = await withKnown(life, manifest, given, turn);
  const [input] = missing;
  if (!input) return { args };
  if (turn.length > 0) return { waiting: putQuestion(life, agent, { manifest, args, input }, turn) };
  if (agent.identity || !life.host.options.ask) throw lacking(manifest, missing);
  return completeArguments(
    life,
    agent,
    program,
    { ...args, ...(await askNow(life, agent, manifest, input, signal)) },
    signal,
  );
}

/** Adds what the user has answered in this turn, or for good. What is given wins. */
export async function withKnown(
  life: Life,
  manifest: Manifest,
  given: JsonObject,
  turn: Entry[],
): Promise<{ args: JsonObject; missing: Input[] }> {
  const inputs = inputsOf(manifest);
  const lacks = (args: JsonObject, { name, isRequired, isLasting }: Input): boolean => {
    const value = Object.hasOwn(args, name) ? args[name] : null;
    return value == null ? isRequired || isLasting : isRequired && typeof value === "string" && !value.trim();
  };
  const absent = inputs.filter((input) => lacks(given, input));
  const settled = recordsOf(turn, "settlement").at(-1)?.data;
  const answered = settled?.question.skill === manifest.id ? (settled.args ?? {}) : {};
  const known = { ...(await keptValues(life, manifest, absent)), ...answered };
  const filled = Object.fromEntries(absent.map(({ name }) => [name, known[name] ?? null]));
  const present = Object.entries({ ...given, ...filled }).filter(([name]) => filled[name] !== null);
  const { args, missing } = checkArguments(manifest, Object.fromEntries(present));
  return { args, missing: inputs.filter(({ name }) => missing.includes(name)) };
}

function putQuestion(
  life: Life,
  agent: Agent,
  { manifest, args, input }: { manifest: Manifest; args: JsonObject; input: Input },
  turn: Entry[],
): string {
  // One message answers one question, however many calls a reply makes.
  const reply = turn.findLastIndex(({ type }) => type === "reply");
  if (reply >= 0 && recordsOf(turn.slice(reply), "question").length > 0) throw lacking(manifest, [input]);
  const passedOver = openQuestionOf(agent.timeline.entries);
  if (passedOver) drop(life, agent, passedOver.data, "dropped");
  const words = wordsFor(life);
  const settled = recordsOf(turn, "settlement").at(-1)?.data;
  const misses = settled?.as === "unfit" ? settled.question.misses + 1 : 0;
  const text = questionFor(manifest, input, words);
  const origin = originOf(manifest, turn, settled?.as === "dropped" ? undefined : settled?.question);
  const question = { skill: manifest.id, title: manifest.name, args, input: input.name, text, ...origin, misses };
  record(agent, "question", question, `${manifest.id} asks for ${input.name}`);
  return misses > 0 ? `${words.unfit}\n${text}` : text;
}

function originOf(
  { id, invocation }: Manifest,
  turn: Entry[],
  resumed: Question | undefined,
): Pick<Question, "request" | "tier" | "hasMore"> {
  const reply = entriesOf(turn, "reply").at(-1);
  const calls = reply ? callsOf(reply.message) : [];
  const hasMore = calls.length > 1 || calls.some(({ input }) => input.more === true);
  if (resumed) return { request: resumed.request, tier: resumed.tier, hasMore: reply ? hasMore : resumed.hasMore };
  const request = entriesOf(turn, "prompt")
    .map(({ message }) => textOf(message))
    .join("");
  const command = /^\s*\/(\S+)/.exec(request)?.[1];
  const isCommand = !reply && command !== undefined && [id, invocation.command].includes(command);
  return {
    request: headOf(request, MAX_REQUEST),
    tier: isCommand ? "command" : (recordsOf(turn, "route")[0]?.data.tier ?? "default"),
    hasMore,
  };
}

async function askNow(
  life: Life,
  agent: Agent,
  manifest: Manifest,
  input: Input,
  signal: AbortSignal,
): Promise<JsonObject> {
  const words = wordsFor(life);
  const question = questionFor(manifest, input, words);
  for (let misses = 0; misses <= MAX_MISSES; misses++) {
    const title = misses > 0 ? `${words.unfit} ${question}` : question;
    const answer = (await life.host.options.ask?.({ title, isQuoted: true, options: [] }, signal))?.join(", ");
    signal.throwIfAborted();
    if (answer === undefined || isCancel(answer, input)) break;
    const value = readValue(answer, input.schema);
    if (value === undefined) continue;
    await keepIfLasting(life, agent, { manifest, input, question, answer });
    return { [input.name]: value };
  }
  throw lacking(manifest, [input]);
}

function questionFor({ name: skill }: Manifest, { name, schema }: Input, words: Words): string {
  const [ask, description] = [schema.ask, schema.description].map((text) =>
    typeof text === "string" ? text.trim() : "",
  );
  const question = ask || words.needs(skill, description || name);
  const form = formOf(schema, words);
  return form ? `${question} (${form})` : question;
}

function formOf(schema: JsonObject, words: Words): string | undefined {
  if (schema.enum) return listOf(schema.enum).join(" / ");
  const type = typeOf(schema);
  if (type === "boolean") return words.yesOrNo;
  if (type !== "number" && type !== "integer") return undefined;
  const { minimum, maximum } = schema;
  const bounds = [typeof minimum === "number" && `≥ ${minimum}`, typeof maximum === "number" && `≤ ${maximum}`];
  return [words.number, ...bounds.filter(Boolean)].join(", ");
}

function lacking({ id }: Manifest, missing: Input[]): Error {
  return new Error(`${id} did not run: it needs ${missing.map(({ name }) => name).join(", ")}.`);
}
