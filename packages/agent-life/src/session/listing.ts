import { hash } from "node:crypto";
import {
  type Agent,
  type ContextSource,
  type Entry,
  estimateTokens,
  headOf,
  isJsonObject,
  type Note,
} from "@haru/agent-sdk";
import { SERVICE_SKILLS } from "../builtin/index.ts";
import { declaredInputsOf, type Input } from "../programs/inputs.ts";
import type { Program } from "../programs/types.ts";
import { RUN_SKILL } from "./calls.ts";

const TOPIC = "programs";
const WINDOW_SHARE = 0.02;
const LEAST_TOKENS = 800;
const HASH_LENGTH = 8;
/** From the fullest form of a line to the tersest: how long a description may be, and how many phrases follow. */
const DETAILS = [
  { length: 300, phrases: 3 },
  { length: 80, phrases: 0 },
  { length: 0, phrases: 0 },
];
const FULL = { length: 300, phrases: 3 };

/** Says each skill once, again when it changes, and again once a summary has replaced it. */
export function listingSource(agent: Agent, current: () => Program[]): ContextSource {
  let [listed, seen]: [Program[] | undefined, number] = [undefined, 0];
  return {
    topic: TOPIC,
    poll(entries, isNewTurn) {
      const programs = current();
      const isCurrent =
        !isNewTurn && listed === programs && !entries.slice(seen).some(({ type }) => type === "compaction");
      [listed, seen] = [programs, entries.length];
      if (isCurrent || agent.permissions.hides(RUN_SKILL) || agent.bounds.some(({ isReadOnly }) => isReadOnly)) {
        return undefined;
      }
      const budget = Math.max(LEAST_TOKENS, agent.models.current.info.contextWindow * WINDOW_SHARE);
      return newsOf(programs, knownIn(entries), budget);
    },
  };
}

/** The key of each skill that the model has been told of, by id. */
function knownIn(entries: readonly Entry[]): Map<string, string> {
  const replaced = new Set(entries.flatMap((entry) => (entry.type === "compaction" && entry.summary?.replaced) || []));
  const known = new Map<string, string>();
  for (const entry of entries) {
    if (entry.type !== "context" || entry.topic !== TOPIC || replaced.has(entry.id)) continue;
    for (const key of entry.keys ?? []) {
      if (key.startsWith("-")) known.delete(key.slice(1));
      else known.set(key.slice(HASH_LENGTH), key);
    }
  }
  return known;
}

function newsOf(programs: Program[], known: Map<string, string>, budget: number): Note | undefined {
  const gone = [...known.keys()].filter((id) => !programs.some(({ manifest }) => manifest.id === id));
  const fresh = programs.filter((program) => known.get(program.manifest.id) !== keyOf(program));
  if (fresh.length + gone.length === 0) return undefined;
  const heading = `${known.size > 0 ? "New or changed p" : "P"}rogram skills for ${RUN_SKILL} (! is an action):`;
  const lines = [
    ...(fresh.length > 0 ? [heading, fitted(fresh, budget)] : []),
    ...(known.size === 0 ? unconnected(programs) : []),
    ...(gone.length > 0 ? [`These program skills are gone: ${gone.join(", ")}`] : []),
  ];
  // The first listing outlives every summary, since one may come between this poll and its request.
  return {
    text: lines.join("\n"),
    keys: [...fresh.map(keyOf), ...gone.map((id) => `-${id}`)],
    pinned: known.size === 0,
  };
}

/** So that the model can say how to get mail, and does not go looking for it. A service has a skill of its name. */
function unconnected(programs: Program[]): string[] {
  const absent = Object.keys(SERVICE_SKILLS).filter((name) => !programs.some(({ manifest }) => manifest.id === name));
  return absent.length > 0 ? [`Off until the user runs \`haru connect NAME\`: ${absent.join(", ")}`] : [];
}

function keyOf(program: Program): string {
  return hash("sha1", lineOf(program)).slice(0, HASH_LENGTH) + program.manifest.id;
}

function fitted(programs: Program[], budget: number): string {
  for (const detail of DETAILS) {
    const text = programs.map((program) => lineOf(program, detail)).join("\n");
    if (estimateTokens(text) <= budget) return text;
  }
  let room = budget;
  const ids = programs
    .map(({ manifest }) => manifest.id)
    .filter((id) => {
      room -= estimateTokens(`${id}, `);
      return room >= 0;
    });
  const rest = ids.length < programs.length ? ` and ${programs.length - ids.length} more` : "";
  return `${ids.join(", ")}${rest}. For details, call ${RUN_SKILL} with id "?" and args {"query": WORDS}.`;
}

export function lineOf({ manifest, source }: Program, { length, phrases }: typeof FULL = FULL): string {
  const inputs = declaredInputsOf(manifest).map((each) => describeInput(each, phrases > 0));
  // A built-in skill's description is written for a model, and says enough.
  const examples = "folder" in source ? manifest.invocation.phrases.slice(0, phrases) : [];
  // haru's own words reach the model in English, since the locale is no wish about the language of replies.
  const own = "folder" in source ? undefined : source.manifest.description_i18n;
  const description = isJsonObject(own) && typeof own.en === "string" ? own.en : manifest.description;
  const about = [headOf(description, length), ...examples.map((phrase) => JSON.stringify(headOf(phrase, 60)))];
  return `${manifest.id}${manifest.hasSideEffect ? "!" : ""}(${inputs.join(", ")}) ${about.join(" ")}`
    .replace(/\s+/g, " ")
    .trim();
}

function describeInput({ name, schema, type, isRequired }: Input, isFull: boolean): string {
  const kind = Array.isArray(schema.enum)
    ? schema.enum.join("|")
    : type === "array"
      ? `${itemTypeOf(schema.items)}[]`
      : type;
  const about = isFull && typeof schema.description === "string" ? ` "${headOf(schema.description, 100)}"` : "";
  return `${name}${isRequired ? "" : "?"}${kind === "string" ? "" : `: ${kind}`}${about}`;
}

function itemTypeOf(items: unknown): string {
  if (!isJsonObject(items)) return "any";
  return isJsonObject(items.properties) ? `{${Object.keys(items.properties).join(", ")}}` : String(items.type ?? "any");
}
