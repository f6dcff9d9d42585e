// Namespaces in which the only network is loopback, the only processes are ours, and nothing outlives the benchmark.
import { networkInterfaces } from "node:os";
import { ensure } from "./measure.ts";
import { allProcesses, residentMegabytesOf } from "./processes.ts";

const UNSHARE = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc", "--map-root-user"];
/** The shell stays as the first process, which has to collect the orphans. */
const ISOLATED = [...UNSHARE, "sh", "-c", 'ip link set lo up && "$@"; exit', "sh"];
const SAMPLE_MS = 2;

export function isIsolated(): boolean {
  return process.ppid === 1 && Object.keys(networkInterfaces()).join() === "lo" && "HARU_BENCH_ISOLATED" in process.env;
}

export function requireNamespaces(): void {
  if (Bun.which("unshare") && Bun.spawnSync([...ISOLATED, "true"]).success) return;
  console.error("This benchmark needs Linux, with `unshare`, `ip` and the right to make user namespaces.");
  process.exit(2);
}

/** Runs this same command again inside the namespaces, with no environment but PATH, TMPDIR and `added`. */
export async function runIsolated(added: Record<string, string> = {}): Promise<void> {
  const { PATH, TMPDIR } = process.env;
  const env = { PATH, TMPDIR, ...added, HARU_BENCH_ISOLATED: "" };
  process.exitCode = await Bun.spawn([...ISOLATED, ...process.argv], { env, stdio: ["ignore", 1, 2] }).exited;
}

/** Every process that starts from now on, whoever becomes its parent. Disposing of it kills those that are left. */
export class Newcomers implements Disposable {
  readonly #older = new Set(allProcesses());

  constructor() {
    ensure(isIsolated(), "to run in namespaces of its own");
  }

  megabytes(): number {
    return residentMegabytesOf(this.#pids()).now;
  }

  /** The most memory that they hold together during the work. The sampling takes CPU time away from it. */
  async peakDuring(work: Promise<unknown>): Promise<number> {
    let peak = 0;
    const sampler = setInterval(() => {
      const { now, largestEver } = residentMegabytesOf(this.#pids());
      peak = Math.max(peak, now, largestEver);
    }, SAMPLE_MS);
    await work.finally(() => clearInterval(sampler));
    ensure(peak > 0, "a sample of memory");
    return peak;
  }

  [Symbol.dispose](): void {
    for (const pid of this.#pids()) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    }
  }

  #pids(): number[] {
    return allProcesses().filter((pid) => !this.#older.has(pid));
  }
}
