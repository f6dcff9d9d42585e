// What a program and all that it has started are using, as Linux reports it.
import { readdirSync, readFileSync } from "node:fs";

/** A process or thread may end while it is being read. */
function unlessEnded<Result>(read: () => Result[]): Result[] {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

function numbersIn(path: string, pattern: RegExp): number[] {
  return unlessEnded(() => pattern.exec(readFileSync(path, "utf8"))?.slice(1).map(Number) ?? []);
}

function treeOf(root: number): number[] {
  const all = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const parents = new Map(all.map((pid) => [Number(pid), numbersIn(`/proc/${pid}/status`, /^PPid:\s+(\d+)/m)[0]]));
  if (!parents.has(root)) throw new Error("The program that was to be measured has ended.");
  const tree = [root];
  for (const member of tree) for (const [pid, parent] of parents) if (parent === member) tree.push(pid);
  return tree;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function residentMegabytes(root: number): number {
  return (sum(treeOf(root).flatMap((pid) => numbersIn(`/proc/${pid}/status`, /^VmRSS:\s+(\d+)/m))) * 1024) / 1e6;
}

/** The time on a processor that each live thread has had, in nanoseconds. */
function threadTimes(root: number): Map<string, number> {
  const threads = treeOf(root).flatMap((pid) =>
    unlessEnded(() => readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}/schedstat`)),
  );
  return new Map(threads.map((path) => [path, sum(numbersIn(path, /^(\d+)/))]));
}

/** Gives a function that tells the milliseconds of CPU used since. Threads that have ended by then are left out. */
export function cpuMeter(root: number): () => number {
  const before = threadTimes(root);
  return () => sum([...threadTimes(root)].map(([path, time]) => Math.max(0, time - (before.get(path) ?? 0)))) / 1e6;
}
