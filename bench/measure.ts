/** One line of the report: haru's figure beside a baseline from the same run. */
export interface Comparison {
  what: string;
  measured: number;
  against: string;
  baseline: number;
  unit: "µs" | "ms" | "MB" | "bytes";
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each measure. They take turns, so that a busy moment weighs on all alike; the first turn warms up. */
export async function inTurns<Name extends string>(
  turns: number,
  measures: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const runs = (Object.keys(measures) as Name[]).map((name) => ({ name, values: [] as number[] }));
  for (let turn = 0; turn <= turns; turn++) {
    for (const { name, values } of runs) values.push(await measures[name]());
  }
  return Object.fromEntries(runs.map(({ name, values }) => [name, median(values.slice(1))])) as Record<Name, number>;
}

/** A benchmark of something that did not work would be worthless. */
export function ensure(isTrue: boolean, expected: string): void {
  if (!isTrue) throw new Error(`The benchmark expected ${expected}.`);
}

export async function run(
  command: string[],
  { project, env }: { project: string; env: Record<string, string> },
): Promise<{ stdout: string; ms: number; peakMb: number }> {
  const start = performance.now();
  const child = Bun.spawn(command, { cwd: project, env, stdin: "ignore", stderr: "inherit" });
  const [stdout, code] = await Promise.all([child.stdout.text(), child.exited]);
  const ms = performance.now() - start;
  ensure(code === 0, `${command.join(" ")} to succeed`);
  return { stdout, ms, peakMb: (child.resourceUsage()?.maxRSS ?? Number.NaN) / 1e6 };
}
