import { diary } from "../packages/agent-life/src/memory/search/samples/diary.ts";
import { type Grades, grade, listOf, percentOf } from "../packages/agent-life/src/memory/search/samples/grade.ts";
import { HELD_OUT } from "../packages/agent-life/src/memory/search/samples/held-out.ts";
import type { Sample } from "../packages/agent-life/src/memory/search/samples/prompts.ts";
import { createScratch, type Scratch } from "../packages/testkit/src/index.ts";
import type { Comparison } from "./measure.ts";
import { conversations, haruShares, KEYWORDS, readyIndex, recallRows, type Setup } from "./memory-locomo.ts";

type Measure = Exclude<keyof Grades, "misses">;

const MEASURES: Record<Measure, string> = {
  byWords: "prompts that share a word get their memory",
  byMeaning: "paraphrases get their memory",
  unrelated: "unrelated prompts get none",
  returned: "memories given were needed",
};

/** With `isTopFive`, the first five hits of a search stand in for recall. */
async function graded(scratch: Scratch, samples: Sample[], setup: Setup, isTopFive = false): Promise<Grades[]> {
  const scope = { folders: [scratch.path("~/notes")], histories: false };
  const grades: Grades[] = [];
  for (const sample of samples) {
    scratch.write({ "~/notes/facts.md": listOf(Object.values(sample.memories)) });
    const index = await readyIndex(scratch.path("~/.haru"), scope.folders, setup);
    const find = (prompt: string): ReturnType<typeof index.recall> =>
      isTopFive ? index.search(prompt, scope, { limit: 5 }) : index.recall(prompt, scope);
    grades.push(await grade(sample, find).finally(index.close));
  }
  return grades;
}

function rows(
  what: string,
  measured: Grades[],
  against: string,
  baseline: Grades[],
  measures: Measure[],
): Comparison[] {
  return measures.map((measure) => {
    const results = measured.flatMap((grades) => grades[measure]);
    return {
      what: `${what}: ${MEASURES[measure]} (of ${results.length})`,
      measured: percentOf(results),
      against,
      baseline: percentOf(baseline.flatMap((grades) => grades[measure])),
      unit: "%",
    };
  });
}

/** Which memories go with a prompt, in English, Korean and Japanese. */
export async function recall(): Promise<Comparison[]> {
  const samples = Object.values(HELD_OUT);
  const comparisons: Comparison[] = [];
  for (const [what, days] of Object.entries({ "Recall from 20 items": 0, "Recall from 51,000 items": 3653 })) {
    const files = Object.entries(diary(days)).map(([name, text]) => [`~/notes/daily/${name}`, text]);
    using scratch = createScratch(Object.fromEntries(files));
    const [measured, topFive] = [
      await graded(scratch, samples, KEYWORDS),
      await graded(scratch, samples, KEYWORDS, true),
    ];
    comparisons.push(...rows(what, measured, "the first 5 hits", topFive, ["byWords", "unrelated", "returned"]));
  }
  return comparisons;
}

/** Needs HARU_BENCH_EMBEDDINGS, the address of a server with OpenAI's embeddings API, such as llama.cpp. */
export async function semantic(): Promise<Comparison[]> {
  const { HARU_BENCH_EMBEDDINGS: url, HARU_BENCH_EMBEDDING_MODEL: model = "default" } = process.env;
  if (!url) {
    console.error(
      "Semantic search is left out. Set HARU_BENCH_EMBEDDINGS to a server, as in http://127.0.0.1:8080/v1.",
    );
    return [];
  }
  const setup = { env: { HARU_LOCAL_BASE_URL: url }, settings: { memory: { embeddingModel: `local/${model}` } } };
  const [both, keywords]: [number[][], number[][]] = [[], []];
  for (const conversation of conversations()) {
    both.push(await haruShares(conversation, setup));
    keywords.push(await haruShares(conversation, KEYWORDS));
  }
  const comparisons = recallRows("LoCoMo recall@10 with embeddings", both, "keywords alone", keywords);

  using scratch = createScratch();
  const compare = async (what: string, samples: Sample[], isTopFive: boolean, measures: Measure[]): Promise<void> => {
    const measured = await graded(scratch, samples, setup, isTopFive);
    const baseline = await graded(scratch, samples, KEYWORDS, isTopFive);
    comparisons.push(...rows(what, measured, "keywords alone", baseline, measures));
  };
  for (const [language, sample] of Object.entries(HELD_OUT)) {
    await compare(`First 5 hits with embeddings, ${language}`, [sample], true, ["byMeaning"]);
    await compare(`Recall with embeddings, ${language}`, [sample], false, Object.keys(MEASURES) as Measure[]);
  }
  return comparisons;
}
