// LoCoMo (Maharana et al., 2024; CC BY-NC 4.0) is not in this repository. HARU_BENCH_LOCOMO names its JSON file.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type Hit, openMemoryIndex, type Place } from "../packages/agent-life/src/index.ts";
import { createScratch } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure } from "./measure.ts";

interface Turn {
  speaker: string;
  dia_id: string;
  text: string;
}

interface Conversation {
  sessions: Turn[][];
  questions: { question: string; evidence: string[] }[];
}

interface Published {
  conversation: Record<string, Turn[]>;
  qa: { question: string; evidence?: string[]; category: number }[];
}

export type Setup = Pick<Place, "env" | "settings">;

const FILE = process.env.HARU_BENCH_LOCOMO ?? join(import.meta.dirname, "../../shared/data/locomo/conversations.json");
/** The ranking was tuned on this many conversations, and on no others. */
const TUNED_ON = 2;

export const KEYWORDS: Setup = { env: {}, settings: {} };

/** Questions of categories 1 to 4, with the evidence that names a turn. */
export function conversations(): Conversation[] {
  if (!existsSync(FILE)) {
    console.error("LoCoMo is left out. Set HARU_BENCH_LOCOMO to locomo10.json from github.com/snap-research/LoCoMo.");
    return [];
  }
  return (JSON.parse(readFileSync(FILE, "utf8")) as Published[]).map(({ conversation, qa }) => {
    const sessions = Object.entries(conversation).flatMap(([key, turns]) => (/^session_\d+$/.test(key) ? [turns] : []));
    const ids = new Set(sessions.flat().map((turn) => turn.dia_id));
    const questions = qa
      .filter(({ category }) => category <= 4)
      .map(({ question, evidence }) => ({ question, evidence: [...new Set(evidence)].filter((id) => ids.has(id)) }));
    return { sessions, questions: questions.filter(({ evidence }) => evidence.length > 0) };
  });
}

const lineOf = ({ speaker, text }: Turn): string => `${speaker}: ${text.replace(/\s+/g, " ")}`;
const shareFound = (evidence: string[], found: unknown[]): number =>
  evidence.filter((id) => found.includes(id)).length / evidence.length;

/** For each question, the share of its evidence in the first ten hits. A session is a file, and a turn a list item. */
export async function haruShares({ sessions, questions }: Conversation, setup: Setup): Promise<number[]> {
  const files = sessions.map((turns, n) => [`~/notes/s${n}.md`, turns.map((turn) => `- ${lineOf(turn)}\n`).join("")]);
  using scratch = createScratch(Object.fromEntries(files));
  const scope = { folders: [scratch.path("~/notes")], histories: false };
  const idOf = ({ path, line }: Hit): unknown => sessions[Number(basename(path, ".md").slice(1))]?.[line - 1]?.dia_id;
  const index = await readyIndex(scratch.path("~/.haru"), scope.folders, setup);
  const shares: number[] = [];
  for (const { question, evidence } of questions) {
    shares.push(shareFound(evidence, (await index.search(question, scope, { limit: 10 })).map(idOf)));
  }
  index.close();
  return shares;
}

/** An index in which every item has its vector. Any warning from it ends the benchmark. */
export async function readyIndex(
  haruHome: string,
  folders: string[],
  setup: Setup,
): Promise<ReturnType<typeof openMemoryIndex>> {
  for (let isReady = false; !isReady; ) {
    isReady = true;
    const index = openMemoryIndex({ haruHome, ...setup }, (warning) => {
      ensure(warning.includes("no vector yet"), `no trouble, but: ${warning}`);
      isReady = false;
    });
    await index.search("ready", { folders, histories: false }).finally(index.close);
  }
  return openMemoryIndex({ haruHome, ...setup }, (warning) => ensure(false, `no trouble, but: ${warning}`));
}

function bm25Shares({ sessions, questions }: Conversation): number[] {
  using database = new DatabaseSync(":memory:");
  database.exec("CREATE VIRTUAL TABLE turns USING fts5(id UNINDEXED, text, tokenize = 'porter unicode61')");
  const insert = database.prepare("INSERT INTO turns VALUES (?, ?)");
  for (const turn of sessions.flat()) insert.run(turn.dia_id, lineOf(turn));
  const search = database.prepare("SELECT id FROM turns WHERE turns MATCH ? ORDER BY rank LIMIT 10");
  return questions.map(({ question, evidence }) => {
    const words = [...new Set(question.toLowerCase().match(/[\p{L}\p{N}]+/gu))];
    const found = search.all(words.map((word) => `"${word}"`).join(" OR ")).map(({ id }) => id);
    return shareFound(evidence, found);
  });
}

/** Rows for the conversations that were tuned on, the others, and all. */
export function recallRows(what: string, measured: number[][], against: string, baseline: number[][]): Comparison[] {
  const percent = (shares: number[]): number => (100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length;
  const parts = { "tuned on": [0, TUNED_ON], "held out": [TUNED_ON], all: [0] };
  return Object.entries(measured.length > 0 ? parts : {}).map(([name, range]) => {
    const shares = measured.slice(...range).flat();
    return {
      what: `${what}, ${name} (${shares.length} questions)`,
      measured: percent(shares),
      against,
      baseline: percent(baseline.slice(...range).flat()),
      unit: "%",
    };
  });
}

export async function locomo(): Promise<Comparison[]> {
  const all = conversations();
  const shares: number[][] = [];
  for (const conversation of all) shares.push(await haruShares(conversation, KEYWORDS));
  return recallRows("LoCoMo recall@10 by keywords", shares, "plain BM25", all.map(bm25Shares));
}
