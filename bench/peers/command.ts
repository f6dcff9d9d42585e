// `bench peers [FIGURE…] [--peers NAME,…|none] [--haru PATH]… [--turns N]`
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { HARU } from "../../packages/testkit/src/index.ts";
import { isIsolated, Newcomers, requireNamespaces, runIsolated } from "../isolation.ts";
import { chosen, ensure, median, printHead, printRow, shown } from "../measure.ts";
import { startScriptServer } from "../script-server.ts";
import { chartOf, type Panel } from "./chart.ts";
import { haru, PEERS } from "./contestants.ts";
import { type Entrant, enter, FIGURES, type Figure } from "./figures.ts";
import { CACHE, install } from "./install.ts";

const CHART = join(import.meta.dirname, "../../docs/peers.svg");
const OPTIONS = {
  peers: { type: "string" },
  haru: { type: "string", multiple: true },
  turns: { type: "string" },
} as const;

export async function peers(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const figures = chosen(FIGURES, positionals);
  const rivals = values.peers === "none" ? [] : chosen(PEERS, values.peers?.split(",") ?? []);
  const ours = [haru("haru", HARU), ...(values.haru ?? []).map((path) => haru(path, resolve(path)))];
  ensure(/^[1-9]\d*$/.test(values.turns ?? "1"), "--turns to be a whole number above 0");
  if (!isIsolated()) {
    requireNamespaces();
    if (rivals.length > 0) await install(Object.values(PEERS).map((peer) => `${peer.package}@${peer.version}`));
    return runIsolated({ HARU_BENCH_CACHE: CACHE });
  }

  using stack = new DisposableStack();
  const server = stack.use(startScriptServer());
  const entrants: Entrant[] = [];
  for (const contestant of [...ours, ...rivals]) entrants.push(await enter(contestant, server, stack));
  const names = [...ours.map(({ name }) => name), ...rivals.map(({ name, version }) => `${name} ${version}`)];

  printHead("Median", ...names, ...(rivals.length > 0 ? ["haru over the best peer", "Target"] : []));
  const panels: Panel[] = [];
  const ranges: string[] = [];
  for (const figure of figures) {
    const { title, unit, target } = figure;
    const samples = await sample(figure, entrants, Number(values.turns ?? figure.turns));
    const medians = samples.map(median);
    const ratios = medians.slice(0, ours.length).map((value) => value / Math.min(...medians.slice(ours.length)));
    const verdicts = ratios.map((ratio) => `${ratio.toFixed(2)}${ratio > target ? " (missed)" : ""}`);
    const judged = rivals.length > 0 ? [verdicts.join(", "), `at most ${target}`] : [];
    printRow(title, ...medians.map((value) => shown(value, unit)), ...judged);
    panels.push({ title, unit, values: medians });
    ranges.push(`- ${title}: ${samples.map(rangeOf).join(", ")} ${unit}`);
  }
  console.log(`\nFrom least to most, in the same order:\n${ranges.join("\n")}`);
  const serverMs = entrants.filter(({ serverMs }) => serverMs.length > 0).map(({ serverMs }) => median(serverMs));
  if (serverMs.length > 0)
    console.log(`- The server's part of a round: ${serverMs.map((ms) => ms.toFixed(2)).join(", ")} ms`);

  if (args.length > 0) return;
  writeFileSync(CHART, chartOf(names, panels));
  console.log("\nDrew docs/peers.svg.");
}

/** Each entrant's values. They take turns, and a different one starts each turn. */
async function sample({ measure }: Figure, entrants: Entrant[], turns: number): Promise<number[][]> {
  const runs = entrants.map((entrant) => ({ entrant, values: [] as number[] }));
  for (let turn = 0; turn < turns; turn++) {
    const first = turn % runs.length;
    for (const { entrant, values } of [...runs.slice(first), ...runs.slice(0, first)]) {
      using processes = new Newcomers();
      values.push(await measure(entrant, processes));
    }
  }
  return runs.map(({ values }) => values);
}

function rangeOf(values: number[]): string {
  return [Math.min(...values), Math.max(...values)].map((value) => value.toFixed(value < 100 ? 1 : 0)).join("–");
}
