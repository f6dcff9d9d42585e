import { join } from "node:path";
import { type Agent, type Attachment, entriesOf, messageOf, reminder, textOf } from "@haru/agent-sdk";
import { namesIn } from "../files/disk.ts";
import { accessOf, mayShow } from "./access.ts";
import { DIARY_ENTRY } from "./diary.ts";
import { statementsIn, WRITTEN_BY_HARU } from "./diary-line.ts";
import type { Memory } from "./extension.ts";
import { listOf } from "./find.ts";
import { outsideHits } from "./outside.ts";
import type { Hit, Scope } from "./search/index.ts";
import { fold, keyOf } from "./wording.ts";

const TOPIC = "recall";
const MAX_MEMORIES = 5;
/** How many of those the daily logs get when other memories want the room. */
const DIARY_SHARE = 2;

/** The memories that go with a prompt. A failure costs the memories, and never the prompt. */
export async function recall(memory: Memory, agent: Agent, prompt: string, signal: AbortSignal): Promise<Attachment[]> {
  const { host } = memory.life;
  try {
    const hits = await relevantTo(prompt, memory, agent, signal);
    if (hits.length === 0) return [];
    const keys = hits.map(({ text }) => keyOf(text));
    return [{ topic: TOPIC, keys, content: [reminder(listOf(hits, host.setup.homes.userHome))] }];
  } catch (error) {
    if (!signal.aborted) host.warn(`Memory could not be searched: ${messageOf(error)}`);
    return [];
  }
}

async function relevantTo(prompt: string, memory: Memory, agent: Agent, signal: AbortSignal): Promise<Hit[]> {
  const { personal, project } = accessOf(memory.life);
  const isNews = newsTo(agent);
  const search = async (scope: Scope): Promise<Hit[]> => {
    const hits = await (await memory.index()).recall(prompt, scope, signal);
    const outside = await outsideHits(memory.life, hits);
    return hits.filter((hit) => !outside.has(hit) && mayShow(memory.life, agent, hit.path) && isNews(hit));
  };
  if (personal === undefined) return search({ folders: project, histories: false });

  // Searched apart, since a question that was often asked would crowd out its own answer.
  const layers = namesIn(personal).filter((name) => name !== "daily" && !name.startsWith("."));
  const kept = await search({ folders: [...layers.map((name) => join(personal, name)), ...project], histories: true });
  const logged = await search({ folders: [join(personal, "daily")], histories: false });
  const telling = logged.filter((hit) => tellsSomething(hit, prompt));
  const room = MAX_MEMORIES - Math.min(telling.length, DIARY_SHARE);
  return [...kept.slice(0, room), ...telling].slice(0, MAX_MEMORIES);
}

/** Passes each memory once, unless the conversation has it already. */
function newsTo({ timeline: { entries } }: Agent): (hit: Hit) => boolean {
  const told = entriesOf(entries, "context");
  const seen = new Set([
    ...told.flatMap(({ topic, keys = [] }) => (topic === TOPIC ? keys : [])),
    ...entriesOf(entries, "custom").flatMap(({ kind, data }) => (kind === DIARY_ENTRY ? String(data.key) : [])),
  ]);
  const standing = ["profile", "project-memory"].flatMap((name) => told.findLast(({ topic }) => topic === name) ?? []);
  const given = fold(standing.map(({ message }) => textOf(message)).join("\n"));
  return ({ text }) => {
    const key = keyOf(text);
    if (seen.has(key) || given.includes(fold(text))) return false;
    seen.add(key);
    return true;
  };
}

/** The log holds no replies, so a bare question, a paste's first words or this same prompt has nothing to add. */
function tellsSomething({ text }: Hit, prompt: string): boolean {
  const said = statementsIn(text);
  if (text.includes("→") || !WRITTEN_BY_HARU.test(text)) return true;
  return said.some((statement) => !/^[^.!]*[?？]$/.test(statement.text) && fold(statement.text) !== fold(prompt));
}
