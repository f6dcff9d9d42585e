import { createScratch, type ScriptedReply, startModelServer } from "../packages/testkit/src/index.ts";
import { koreanReply } from "./korean-reply.ts";
import { type Comparison, ensure, median } from "./measure.ts";
import { cpuMeter, residentMegabytes } from "./processes.ts";
import { haruLaunch, openWindow } from "./window.ts";

/** A little work goes on for about half a minute after a turn. */
const [SETTLE_MS, IDLE_MS] = [40_000, 20_000];
const [TURNS, CALLS, SECTIONS] = [20, 25, 8];
const TURN_LIMIT_MS = 30_000;
const USAGE = { input: 1_000, output: 100 };

const hasEnded = (screen: string, last: string): boolean => screen.includes(last) && !screen.includes("esc to stop");

export async function idle(): Promise<Comparison[]> {
  using scratch = createScratch();
  await using server = await startModelServer([{ text: `${koreanReply(3)}\n끝났습니다.` }]);
  await using haru = await openWindow(scratch, haruLaunch(server));
  const script = 'process.stdin.setRawMode(true).pipe(process.stdout); console.log("ready")';
  await using bare = await openWindow(scratch, {
    program: process.execPath,
    args: ["-e", script],
    env: {},
    prompt: "ready",
  });
  haru.terminal.type("시작\r");
  await haru.terminal.waitFor((screen) => hasEnded(screen, "끝났습니다."));
  await Bun.sleep(SETTLE_MS);

  const [haruMs, bareMs, frames] = [cpuMeter(haru.terminal.pid), cpuMeter(bare.terminal.pid), haru.frames()];
  await Bun.sleep(IDLE_MS);
  const [measured, baseline] = [haruMs(), bareMs()];
  ensure(haru.frames() === frames, "nothing to be drawn");
  await Promise.all([haru.echo(), bare.echo()]);
  const what = `CPU in ${IDLE_MS / 1000} idle seconds after a turn`;
  return [{ what, measured, against: "a Bun script that waits for a key", baseline, unit: "ms" }];
}

export async function memory(): Promise<Comparison[]> {
  const nameOf = (call: number): string => `file${call}.txt`;
  const names = Array.from({ length: TURNS * CALLS }, (_, call) => nameOf(call));
  using scratch = createScratch(Object.fromEntries(names.map((name) => [name, `Text of ${name}\n`.repeat(5)])));
  const replyTo = (index: number): ScriptedReply => {
    const [turn, round] = [Math.floor(index / (CALLS + 1)), index % (CALLS + 1)];
    if (round === CALLS) return { text: `${koreanReply(SECTIONS, turn * SECTIONS)}\n${turn}번째 끝.`, paceMs: 2 };
    const name = nameOf(turn * CALLS + round);
    const [read, cat] = [{ file_path: scratch.path(name) }, { command: `cat ${name}` }];
    return { calls: [round % 2 ? { name: "Read", input: read } : { name: "Bash", input: cat }] };
  };
  await using server = await startModelServer((_, index) => ({ ...replyTo(index), usage: USAGE }), { strict: false });
  await using window = await openWindow(scratch, haruLaunch(server));
  const { terminal } = window;

  const turns: number[][] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const samples: number[] = [];
    terminal.type("\x15계속\r");
    await terminal.waitFor("esc to stop");
    const deadline = performance.now() + TURN_LIMIT_MS;
    while (!hasEnded(terminal.screen(), `${turn}번째 끝.`)) {
      // The spinner alone would take an hour to draw as many frames as these keys ask for.
      for (let key = 0; key < 40; key++) await window.echo();
      ensure(performance.now() < deadline, `the turn to end:\n\n${terminal.screen()}`);
      samples.push(residentMegabytes(terminal.pid));
    }
    const sent = server.requests.splice(0).at(-1)?.text ?? "";
    ensure(
      names.slice(0, (turn + 1) * CALLS).every((name) => sent.includes(`Text of ${name}`)),
      "every call to run",
    );
    turns.push(samples);
  }
  const quarter = (n: number): number => median(turns.slice(((n - 1) * TURNS) / 4, (n * TURNS) / 4).flat());
  const what = `Memory in the last quarter of ${names.length} calls and ${window.frames().toLocaleString("en")} frames`;
  return [{ what, measured: quarter(4), against: "in the second quarter", baseline: quarter(2), unit: "MB" }];
}
