import { createScratch, type Scratch, startModelServer } from "../packages/testkit/src/index.ts";
import { type Comparison, median, run, sampled } from "./measure.ts";
import { launchOf, PEERS, titleOf, withPeers } from "./peers.ts";
import { residentMegabytes } from "./processes.ts";
import { haruLaunch, type Launch, openWindow } from "./window.ts";

type Start = Record<"ms" | "MB", number>;

const SETTLE_MS = 2_000;

export function prompt(): Promise<Comparison[]> {
  return withPeers(import.meta.path, startBesidePeers);
}

export async function startBesidePeers(): Promise<Comparison[]> {
  using scratch = createScratch();
  await run(["git", "init", "--quiet"], scratch);
  await using server = await startModelServer(() => ({ text: "Hello." }), { strict: false });
  const [claude, pi] = [launchOf(PEERS.claude, scratch, server), launchOf(PEERS.pi, scratch, server)];
  const starts = await sampled(7, {
    haru: () => start(scratch, haruLaunch(server)),
    claude: () => start(scratch, claude),
    pi: () => start(scratch, pi),
  });
  const beside = (what: string, unit: keyof Start): Comparison[] =>
    (["claude", "pi"] as const).map((peer) => ({
      what,
      measured: median(starts.haru.map((sample) => sample[unit])),
      against: titleOf(PEERS[peer]),
      baseline: median(starts[peer].map((sample) => sample[unit])),
      unit,
    }));
  return [...beside("The prompt is drawn", "ms"), ...beside("Memory at the prompt", "MB")];
}

async function start(scratch: Scratch, launch: Launch): Promise<Start> {
  await using window = await openWindow(scratch, launch);
  await Bun.sleep(SETTLE_MS);
  const MB = residentMegabytes(window.terminal.pid);
  // A question that looks like the prompt would not echo.
  await window.echo();
  return { ms: window.promptMs, MB };
}
