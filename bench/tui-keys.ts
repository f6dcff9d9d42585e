import { randomUUID } from "node:crypto";
import { linkSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { NO_USAGE, textBlock } from "../packages/agent-core/src/index.ts";
import { createScratch, type Scratch, startModelServer } from "../packages/testkit/src/index.ts";
import { koreanReply } from "./korean-reply.ts";
import { type Comparison, ensure, median, percentile, sampled } from "./measure.ts";
import { cpuMeter, residentMegabytes } from "./processes.ts";
import { open, sessionOf } from "./sessions.ts";
import { haruLaunch, openWindow, type Window } from "./window.ts";

const DELTA_MS = 10;
/** It shares no factor with the intervals of the stream and the spinner, so keys land in every phase of both. */
const KEY_MS = 37;
const KEYS = 150;

async function chatOf(scratch: Scratch, messages: number): Promise<string> {
  const { timeline, close } = await open(scratch);
  for (let turn = 1; turn <= messages / 2; turn++) {
    const [asked, said] = [textBlock(`${turn}번은?`), textBlock(`**${turn}번**도 맞습니다.`)];
    timeline.append({ type: "prompt", message: { role: "user", source: "user", content: [asked] } });
    timeline.append({
      type: "reply",
      durationMs: 1,
      message: { role: "assistant", model: "test/model", content: [said], stop: "end", usage: NO_USAGE },
    });
    timeline.append({ type: "turn_end", end: { reason: "completed" } });
  }
  close();
  return timeline.sessionId;
}

/** Keys are due at a steady rate, as a typist's are, so that a slow frame cannot keep them away from itself. */
async function typeInto(window: Window, count: number): Promise<number[]> {
  const [times, start] = [[] as number[], performance.now()];
  while (times.length < count) {
    await Bun.sleep(Math.max(0, start + times.length * KEY_MS - performance.now()));
    times.push(await window.echo());
  }
  return times;
}

export async function echo(): Promise<Comparison[]> {
  const text = koreanReply(40);
  await using server = await startModelServer(() => ({ text, paceMs: DELTA_MS }), { strict: false });
  const whileStreaming = async (messages: number): Promise<{ times: number[]; cpuMs: number }> => {
    using scratch = createScratch();
    await using window = await openWindow(scratch, haruLaunch(server, "--resume", await chatOf(scratch, messages)));
    const { terminal } = window;
    // Looking back makes haru load the whole transcript.
    terminal.wheel("up");
    terminal.type("계속해 주세요\r");
    await terminal.waitFor("1단계");
    const [cpuMs, start] = [cpuMeter(terminal.pid), performance.now()];
    const times = await typeInto(window, KEYS);
    const perSecond = (cpuMs() * 1000) / (performance.now() - start);
    const [screen, sent] = [terminal.screen(), server.requests.splice(0)];
    ensure(screen.includes("esc to stop") && screen.includes("장부") && !screen.includes(" 1단계"), "a running stream");
    ensure(sent.length === 1 && sent[0]?.text.split("맞습니다").length === messages / 2 + 1, "the history to be sent");
    return { times, cpuMs: perSecond };
  };
  const runs = await sampled(4, { long: () => whileStreaming(10_000), short: () => whileStreaming(10) });
  const row = (what: string, figure: (samples: typeof runs.long) => number): Comparison => ({
    what: `${what}, after 10,000 messages`,
    measured: figure(runs.long),
    against: "after 10",
    baseline: figure(runs.short),
    unit: "ms",
  });
  const timesOf = (samples: typeof runs.long): number[] => samples.flatMap(({ times }) => times);
  return [
    row("Key echo while streaming, p50", (samples) => percentile(timesOf(samples), 50)),
    row("Key echo while streaming, p95", (samples) => percentile(timesOf(samples), 95)),
    row("CPU for a second of that", (samples) => median(samples.map(({ cpuMs }) => cpuMs))),
  ];
}

export async function reopen(): Promise<Comparison[]> {
  using crowded = createScratch();
  using empty = createScratch();
  await using server = await startModelServer([]);
  const [large, other, small] = [
    await sessionOf(crowded, 150_000),
    await sessionOf(crowded, 100),
    await sessionOf(empty, 10),
  ];
  for (const { close } of [large, other, small]) close();
  const { path = "" } = other;
  for (let made = 1; made < 3000; made++) linkSync(path, join(dirname(path), `${randomUUID()}.jsonl`));

  type Figures = Record<"ready" | "slowest" | "memory", number>;
  const resumed = async (scratch: Scratch, id: string): Promise<Figures> => {
    await using window = await openWindow(scratch, haruLaunch(server, "--resume", id));
    const times = await typeInto(window, 20);
    ensure(window.terminal.screen().includes("src/value.ts"), "the session's last turns on the screen");
    const memory = residentMegabytes(window.terminal.pid);
    return { ready: window.promptMs + (times[0] ?? Number.NaN), slowest: Math.max(...times), memory };
  };
  const runs = await sampled(7, {
    large: () => resumed(crowded, large.timeline.sessionId),
    small: () => resumed(empty, small.timeline.sessionId),
  });
  const row = (what: string, figure: keyof Figures, unit: Comparison["unit"]): Comparison => ({
    what,
    measured: median(runs.large.map((figures) => figures[figure])),
    against: "10 entries, alone",
    baseline: median(runs.small.map((figures) => figures[figure])),
    unit,
  });
  const megabytes = Math.round(statSync(large.path ?? "").size / 1e6);
  return [
    row(`Resume ${megabytes} MB beside 3,000 sessions, until a key echoes`, "ready", "ms"),
    row("The slowest of its first 20 keys", "slowest", "ms"),
    row("Its memory", "memory", "MB"),
  ];
}
