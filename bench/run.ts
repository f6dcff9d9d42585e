// Prints each benchmark beside a baseline from the same run, as a Markdown table. Arguments choose benchmarks by name.
import { cpus } from "node:os";
import { loop, reply } from "./executable.ts";
import type { Comparison } from "./measure.ts";
import { locomo } from "./memory-locomo.ts";
import { recall, semantic } from "./memory-recall.ts";
import { search } from "./memory-search.ts";
import { serve } from "./serve.ts";
import { append, list, resume } from "./sessions.ts";
import { skills } from "./skills.ts";
import { snapshot } from "./snapshot.ts";
import { triage } from "./triage.ts";
import { echo, reopen } from "./tui-keys.ts";
import { idle, memory } from "./tui-load.ts";
import { prompt } from "./tui-start.ts";

const BENCHMARKS: Record<string, () => Promise<Comparison[]>> = {
  reply,
  loop,
  snapshot,
  append,
  resume,
  list,
  skills,
  prompt,
  echo,
  idle,
  memory,
  reopen,
  search,
  locomo,
  recall,
  semantic,
  triage,
  serve,
};

const chosen = process.argv.slice(2);
if (chosen.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(`Choose from: ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform} ${process.arch}, Bun ${Bun.version}\n`);
console.log("| Measured | haru | Against | Baseline | Ratio |\n| --- | --- | --- | --- | --- |");
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  for (const { what, measured, against, baseline, unit } of await benchmark()) {
    const shown = (value: number): string => `${value.toFixed(value < 100 && unit !== "bytes" ? 1 : 0)} ${unit}`;
    const ratio = baseline === 0 ? "" : (measured / baseline).toFixed(2);
    console.log(`| ${what} | ${shown(measured)} | ${against} | ${shown(baseline)} | ${ratio} |`);
  }
}
