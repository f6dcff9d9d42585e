import { cpus } from "node:os";

/** One line of the report: haru's figure beside a baseline from the same run. */
export interface Comparison {
  what: string;
  measured: number;
  against: string;
  baseline: number;
  unit: "µs" | "ms" | "MB" | "bytes" | "%";
}

export function shown(value: number, unit: Comparison["unit"]): string {
  return `${value.toFixed(value < 100 && unit !== "bytes" ? 1 : 0)} ${unit}`;
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Names the machine, and begins a Markdown table. */
export function printHead(...titles: string[]): void {
  console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform} ${process.arch}, Bun ${Bun.version}\n`);
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

/** Those that the names choose, or all if there are no names. An unknown name ends the program. */
export function chosen<Item>(all: Record<string, Item>, names: string[]): Item[] {
  const unknown = names.find((name) => !Object.hasOwn(all, name));
  if (unknown !== undefined) {
    console.error(`There is no "${unknown}". Choose from: ${Object.keys(all).join(", ")}.`);
    process.exit(2);
  }
  return Object.entries(all).flatMap(([name, item]) => (names.length === 0 || names.includes(name) ? [item] : []));
}

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 50);
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** What each measure gave. They take turns, so that a busy moment weighs on all alike; the first turn warms up. */
export async function sampled<Name extends string, Sample>(
  turns: number,
  measures: Record<Name, () => Promise<Sample>>,
): Promise<Record<Name, Sample[]>> {
  const runs = (Object.keys(measures) as Name[]).map((name) => ({ name, values: [] as Sample[] }));
  for (let turn = 0; turn <= turns; turn++) {
    for (const { name, values } of runs) values.push(await measures[name]());
  }
  return Object.fromEntries(runs.map(({ name, values }) => [name, values.slice(1)])) as Record<Name, Sample[]>;
}

/** The median of each measure, taken in turns. */
export async function inTurns<Name extends string>(
  turns: number,
  measures: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const samples = Object.entries<number[]>(await sampled(turns, measures));
  return Object.fromEntries(samples.map(([name, values]) => [name, median(values)])) as Record<Name, number>;
}

/** A benchmark of something that did not work would be worthless. */
export function ensure(isTrue: boolean, expected: string): void {
  if (!isTrue) throw new Error(`The benchmark expected ${expected}.`);
}

interface Place {
  project: string;
  env: Record<string, string>;
}

/** Gives what the command printed. */
export async function run(command: string[], { project, env }: Place): Promise<string> {
  const child = Bun.spawn(command, { cwd: project, env, stdin: "ignore", stderr: "pipe" });
  const [stdout, stderr, code] = await Promise.all([
    new Response(child.stdout).text(),
    new Response(child.stderr).text(),
    child.exited,
  ]);
  ensure(code === 0, `${command.join(" ")} to succeed, but it said: ${stderr}`);
  return stdout;
}

/** Linux counts a parent's memory into its child's peak, so a small process does the spawning. */
export async function peakMegabytes(command: string[], place: Place): Promise<number> {
  const launcher = `const child = Bun.spawn(${JSON.stringify(command)}, { stdout: "ignore" });
    process.exitCode = await child.exited;
    console.write(String(child.resourceUsage().maxRSS));`;
  return Number(await run([process.execPath, "-e", launcher], place)) / 1e6;
}
