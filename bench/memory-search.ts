import { appendFileSync, rmSync } from "node:fs";
import { type Hit, openMemoryIndex } from "../packages/agent-life/src/index.ts";
import { diary } from "../packages/agent-life/src/memory/search/samples/diary.ts";
import { createScratch, HARU } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure, inTurns, run, timed } from "./measure.ts";

const DAYS = 3653;
/** A rare word among the most frequent ones, in each language. */
const QUERIES = [
  "When did Alex finish the report on the accordion?",
  "아코디언 보고서는 언제 끝냈지?",
  "アコーディオンの報告書",
];
const NEEDLE = "Alex finished the accordion report. 아코디언 보고서를 끝냈다. アコーディオンの報告書を終えた。";

/** Ten years of daily notes. Every search includes the check of each file for changes. */
export async function search(): Promise<Comparison[]> {
  const days = Object.entries(diary(DAYS)).map(([name, text]) => [`~/.haru/memory/daily/${name}`, text]);
  using scratch = createScratch(Object.fromEntries(days));
  using empty = createScratch();
  const folder = scratch.path("~/.haru/memory");
  appendFileSync(`${folder}/daily/2021-06-01.md`, `- ${NEEDLE}\n`);
  const index = openMemoryIndex({ haruHome: scratch.path("~/.haru"), env: {}, settings: {} }, console.error);

  let turn = 0;
  const finding = (find: (query: string) => Promise<Hit[]>) => (): Promise<number> =>
    timed(async () => ensure((await find(QUERIES[turn % 3] ?? ""))[0]?.text === NEEDLE, "the needle to come first"));
  const inSession = finding((query) => index.search(query, { folders: [folder], histories: true }));
  const grep = (): Promise<number> => timed(() => run(["grep", "-rniE", "alex|report|accordion", folder], scratch));

  const first = await inTurns(3, {
    grep,
    build() {
      rmSync(scratch.path("~/.haru/index"), { recursive: true, force: true });
      return inSession();
    },
  });
  const ms = await inTurns(21, {
    grep,
    inSession,
    afterEdit() {
      appendFileSync(`${folder}/daily/2026-12-31.md`, `- Line ${turn}\n`);
      return inSession();
    },
    process: finding(async (query) => JSON.parse(await run([HARU, "memory", "search", query, "--json"], scratch))),
    empty: () => timed(() => run([HARU, "memory", "search", QUERIES[turn++ % 3] ?? "", "--json"], empty)),
  });
  index.close();
  const byGrep = { against: "grep of the same files", unit: "ms" } as const;
  return [
    { what: "Search of ten years of notes (51,143 items)", measured: ms.inSession, baseline: ms.grep, ...byGrep },
    { what: "The same after an edit", measured: ms.afterEdit, baseline: ms.grep, ...byGrep },
    {
      what: "A whole `haru memory search` just after an edit",
      measured: ms.process,
      against: "with no notes",
      baseline: ms.empty,
      unit: "ms",
    },
    { what: "The first search, which builds the index", measured: first.build, baseline: first.grep, ...byGrep },
  ];
}
