// Prints each benchmark beside a baseline from the same run, as a Markdown table. Arguments choose benchmarks by name.
import { loop, reply } from "./executable.ts";
import { type Comparison, chosen, printHead, printRow, shown } from "./measure.ts";
import { locomo } from "./memory-locomo.ts";
import { recall, semantic } from "./memory-recall.ts";
import { search } from "./memory-search.ts";
import { peers } from "./peers/command.ts";
import { scale } from "./scale/command.ts";
import { serve } from "./serve.ts";
import { append, list, resume } from "./sessions.ts";
import { skills } from "./skills.ts";
import { snapshot } from "./snapshot.ts";
import { triage } from "./triage.ts";
import { echo, reopen } from "./tui-keys.ts";
import { idle, memory } from "./tui-load.ts";

const BENCHMARKS: Record<string, () => Promise<Comparison[]>> = {
  reply,
  loop,
  snapshot,
  append,
  resume,
  list,
  skills,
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

const args = process.argv.slice(2);
// These two have options and tables of their own.
if (args[0] === "peers") await peers(args.slice(1));
else if (args[0] === "scale") await scale(args.slice(1));
else {
  const benchmarks = chosen(BENCHMARKS, args);
  printHead("Measured", "haru", "Against", "Baseline", "Ratio");
  for (const benchmark of benchmarks) {
    for (const { what, measured, against, baseline, unit } of await benchmark()) {
      const ratio = baseline === 0 ? "" : (measured / baseline).toFixed(2);
      printRow(what, shown(measured, unit), against, shown(baseline, unit), ratio);
    }
  }
}
