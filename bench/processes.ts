// What a program and all that it has started are using, as Linux reports it.
import { readdirSync, readFileSync } from "node:fs";

const FORKED_WITHOUT_EXEC = 0x40;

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

export function allProcesses(): number[] {
  return readdirSync("/proc").map(Number).filter(Number.isInteger);
}

function treeOf(root: number): number[] {
  const parents = new Map(allProcesses().map((pid) => [pid, numbersIn(`/proc/${pid}/status`, /^PPid:\s+(\d+)/m)[0]]));
  if (!parents.has(root)) throw new Error("The program that was to be measured has ended.");
  const tree = [root];
  for (const member of tree) for (const [pid, parent] of parents) if (parent === member) tree.push(pid);
  return tree;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Between its fork and its exec, a child reports all of its parent's memory as its own. Only a subshell stays so. */
function isAboutToExec(pid: number): boolean {
  const [flags = 0] = numbersIn(`/proc/${pid}/stat`, /^\d+ \((?!(?:ba|da|z)?sh\)).*\)(?: \S+){6} (\d+)/s);
  return (flags & FORKED_WITHOUT_EXEC) !== 0;
}

/** Their memory together, and the most that any one of them has ever held. */
export function residentMegabytesOf(pids: number[]): { now: number; largestEver: number } {
  const kibibytes = pids
    .filter((pid) => !isAboutToExec(pid))
    .map((pid) => numbersIn(`/proc/${pid}/status`, /^VmHWM:\s+(\d+) kB\nVmRSS:\s+(\d+)/m));
  return {
    now: (sum(kibibytes.map(([, now = 0]) => now)) * 1024) / 1e6,
    largestEver: (Math.max(0, ...kibibytes.map(([most = 0]) => most)) * 1024) / 1e6,
  };
}

export function residentMegabytes(root: number): number {
  return residentMegabytesOf(treeOf(root)).now;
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

/** The CPU time that the live threads have had so far. */
export function cpuMilliseconds(root: number): number {
  return sum([...threadTimes(root).values()]) / 1e6;
}
