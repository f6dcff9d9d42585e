import { hash } from "node:crypto";
import { estimateTokens, shorten } from "@haru/agent-core";
import type { ContextSource, Entry, Note } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Skill } from "./skill.ts";

const WINDOW_SHARE = 0.01;
const LEAST_TOKENS = 500;
/** For the sentences around the list. */
const FRAME_TOKENS = 100;
/** Of a budget that cannot hold everything, what bare names may take. */
const NAMES_SHARE = 0.6;
const SHORT_DESCRIPTION = 200;
const MOST_CHARACTERS_A_TOKEN = 4;
const HASH_LENGTH = 8;

const FIRST = "skills";
const LATER = "skill-changes";

/** The first listing outlives every summary. What changes later is said as it happens, and again after a summary. */
export function listingSources(catalogue: Catalogue, agent: Agent): ContextSource[] {
  let listed: Skill[] | undefined;
  let seen = 0;
  let news: Note | undefined;
  const first: ContextSource = {
    topic: FIRST,
    async poll(entries, isNewTurn) {
      await catalogue.follow();
      const isCurrent = !isNewTurn && listed === catalogue.skills && !entries.slice(seen).some(isSummary);
      [listed, seen, news] = [catalogue.skills, entries.length, undefined];
      if (isCurrent || agent.permissions.hides("Skill")) return undefined;
      const known = knownIn(entries);
      const note = newsOf(catalogue, known, agent.models.current.info.contextWindow);
      if (!note || !agent.tools().some(({ name }) => name === "Skill")) return undefined;
      if (!known) return { ...note, pinned: true };
      news = note;
      return undefined;
    },
  };
  return [first, { topic: LATER, poll: () => news }];
}

function isSummary(entry: Entry): boolean {
  return entry.type === "compaction" && entry.summary !== undefined;
}

/** The key of each skill that the model has been told of, by name. Undefined before the first listing. */
function knownIn(entries: readonly Entry[]): Map<string, string> | undefined {
  const replaced = new Set(entries.flatMap((entry) => (entry.type === "compaction" && entry.summary?.replaced) || []));
  let known: Map<string, string> | undefined;
  for (const entry of entries) {
    if (entry.type !== "context" || (entry.topic !== FIRST && entry.topic !== LATER) || replaced.has(entry.id))
      continue;
    known ??= new Map();
    for (const key of entry.keys ?? []) {
      if (key.startsWith("-")) known.delete(key.slice(1));
      else known.set(key.slice(HASH_LENGTH), key);
    }
  }
  return known;
}

function newsOf(catalogue: Catalogue, known: Map<string, string> | undefined, window: number): Note | undefined {
  const offered = catalogue.skills.filter((skill) => skill.isForModel);
  const names = new Set(offered.map(({ name }) => name));
  const gone = [...(known?.keys() ?? [])].filter((name) => !names.has(name));
  const fresh = offered.filter(
    (skill) => !catalogue.isDormant(skill) && (!known || known.get(skill.name) !== keyOf(skill)),
  );
  if (fresh.length + gone.length === 0) return undefined;

  const budget = Math.max(LEAST_TOKENS, window * WINDOW_SHARE) - FRAME_TOKENS;
  const heading = known
    ? "These skills are new or have changed:"
    : "When one of these skills fits the task, load it with the Skill tool before you start:";
  const parts = [
    ...(fresh.length > 0 ? [heading, fitted(fresh, budget)] : []),
    ...(gone.length > 0 ? [`These skills are gone: ${shorten(gone.join(", "), 200)}`] : []),
  ];
  return { text: parts.join("\n"), keys: [...fresh.map(keyOf), ...gone.map((name) => `-${name}`)] };
}

function keyOf(skill: Skill): string {
  return hash("sha1", lineOf(skill, Infinity)).slice(0, HASH_LENGTH) + skill.name;
}

export function lineOf({ name, description, isNameOnly }: Skill, length: number): string {
  return isNameOnly || !description ? `- ${name}` : `- ${name}: ${shorten(description, length)}`;
}

/** Descriptions are shortened, then dropped, and then names are. The project's own skills give way last. */
function fitted(unsorted: Skill[], budget: number): string {
  const skills = unsorted.toSorted((a, b) => Number(b.scope === "project") - Number(a.scope === "project"));
  for (const length of [Infinity, SHORT_DESCRIPTION]) {
    const characters = skills.reduce(
      (sum, skill) => sum + (skill.isNameOnly ? 0 : Math.min(length, skill.description.length)),
      0,
    );
    if (characters > budget * MOST_CHARACTERS_A_TOKEN) continue;
    const { items } = take(skills, budget, (skill) => lineOf(skill, length));
    if (items.length === skills.length) return items.join("\n");
  }
  const forNames = take(skills, budget * NAMES_SHARE, ({ name }) => name).tokens;
  const described = take(skills, budget - forNames, (skill) => lineOf(skill, SHORT_DESCRIPTION));
  const named = take(skills.slice(described.items.length), budget - described.tokens, ({ name }) => name).items;
  const left = skills.length - described.items.length - named.length;
  return [
    ...described.items,
    `Also: ${named.join(", ")}${left > 0 ? ` and ${left} more` : ""}.`,
    'To search all skills, call Skill with skill "?" and keywords as args.',
  ].join("\n");
}

function take(skills: Skill[], budget: number, show: (skill: Skill) => string): { items: string[]; tokens: number } {
  const items: string[] = [];
  let tokens = 0;
  for (const skill of skills) {
    const item = show(skill);
    const cost = estimateTokens(`${item}, `);
    if (tokens + cost > budget) break;
    items.push(item);
    tokens += cost;
  }
  return { items, tokens };
}
