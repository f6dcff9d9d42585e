// `bench scale [SUBJECT…] [--haru PATH] [--turns N]`
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { HARU } from "../../packages/testkit/src/index.ts";
import { isIsolated, requireNamespaces, runIsolated } from "../isolation.ts";
import { chosen, ensure, median, printHead, printRow, shown } from "../measure.ts";
import { startScriptServer } from "../script-server.ts";
import { type Cost, Site, type Subject } from "./site.ts";
import { log, longLine, repository, rounds, sessions } from "./subjects.ts";

const SUBJECTS: Record<string, Subject> = { rounds, repository, sessions, log, line: longLine };
const OPTIONS = { haru: { type: "string", default: HARU }, turns: { type: "string", default: "3" } } as const;
/** How far a ratio may pass what the job needs before it is marked. */
const NOISE = 1.5;

export async function scale(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const subjects = chosen(SUBJECTS, positionals);
  ensure(/^[1-9]\d*$/.test(values.turns), "--turns to be a whole number above 0");
  if (!isIsolated()) {
    requireNamespaces();
    return runIsolated();
  }

  using server = startScriptServer();
  printHead("Job", "Time", "CPU time", "Time may grow", "Peak memory", "Memory may grow");
  for (const { title, size, fill, jobs } of subjects) {
    using usual = new Site(resolve(values.haru), server, size / 10);
    using large = new Site(resolve(values.haru), server, size);
    for (const site of [usual, large]) await fill(site);
    for (const { what, time, memory, run } of jobs) {
      const [before, after]: [Cost[], Cost[]] = [[], []];
      for (let turn = 0; turn < Number(values.turns); turn++) {
        before.push(await run(usual));
        after.push(await run(large));
      }
      const growth = (figure: keyof Cost, unit: "ms" | "MB", needed: number): string => {
        const [from = 0, to = 0] = [before, after].map((costs) => median(costs.map((cost) => cost[figure])));
        const mark = to / from > needed * NOISE ? ", too much" : "";
        return `${shown(from, unit)} → ${shown(to, unit)} (${(to / from).toFixed(1)}×${mark})`;
      };
      const times = [growth("ms", "ms", time), growth("cpuMs", "ms", time)];
      printRow(`${title}: ${what}`, ...times, `${time}×`, growth("megabytes", "MB", memory), `${memory}×`);
    }
  }
}
