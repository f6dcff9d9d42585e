import { randomUUID } from "node:crypto";
import { linkSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { NO_USAGE, textBlock } from "../packages/agent-core/src/index.ts";
import { listSessions, type OpenSession, openSession, type Timeline } from "../packages/agent-sessions/src/index.ts";
import { createScratch, type Scratch } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure, inTurns, timed } from "./measure.ts";

const OUTPUT = "export const value = compute(input); // 값\n".repeat(16);

export function open(scratch: Scratch, resume?: string): Promise<OpenSession> {
  return openSession({ cwd: scratch.project, haruHome: scratch.path("~/.haru"), resume, warn: console.error });
}

/** Five entries to a turn: a prompt, a call, its decision, its result and the end. */
function addEntries(timeline: Timeline, count: number): void {
  for (let turn = 0; turn < count / 5; turn++) {
    const callId = randomUUID();
    const call = { type: "tool_call", id: callId, name: "Read", input: { file_path: "src/value.ts" } } as const;
    timeline.append({ type: "prompt", message: { role: "user", source: "user", content: [textBlock("Read it.")] } });
    timeline.append({
      type: "reply",
      durationMs: 1,
      message: { role: "assistant", model: "test/model", content: [call], stop: "tool_calls", usage: NO_USAGE },
    });
    timeline.append({ type: "decision", callId, allowed: true, by: "policy", reason: "it only reads" });
    timeline.append({
      type: "result",
      message: { role: "tool", callId, name: "Read", content: [textBlock(OUTPUT)], isError: false },
    });
    timeline.append({ type: "turn_end", end: { reason: "completed" } });
  }
}

export async function sessionOf(scratch: Scratch, entries: number): Promise<OpenSession> {
  const session = await open(scratch);
  addEntries(session.timeline, entries);
  return session;
}

export async function append(): Promise<Comparison[]> {
  using scratch = createScratch();
  const batch = 200;
  const perEntry = async ({ timeline }: OpenSession): Promise<number> =>
    ((await timed(() => addEntries(timeline, batch))) * 1000) / batch;
  const old = await sessionOf(scratch, 100_000);
  const { large, small } = await inTurns(21, {
    large: () => perEntry(old),
    async small() {
      const young = await sessionOf(scratch, 100);
      return perEntry(young).finally(young.close);
    },
  });
  old.close();
  return [
    { what: "Append an entry, after 100,000", measured: large, against: "after 100", baseline: small, unit: "µs" },
  ];
}

export async function resume(): Promise<Comparison[]> {
  using scratch = createScratch();
  const prepare = async (entries: number): Promise<{ size: string; measure(): Promise<number> }> => {
    const { timeline, path = "", close } = await sessionOf(scratch, entries);
    const { sessionId } = timeline;
    close();
    const reopen = async (): Promise<void> => {
      const session = await open(scratch, sessionId);
      session.close();
      ensure(session.timeline.entries.length === entries + 1, "every entry to load");
    };
    return {
      size: `${entries.toLocaleString("en")} entries (${Math.round(statSync(path).size / 1e6)} MB)`,
      measure(): Promise<number> {
        Bun.gc(true);
        return timed(reopen);
      },
    };
  };
  const [large, small] = [await prepare(150_000), await prepare(15_000)];
  const ms = await inTurns(5, { large: large.measure, small: small.measure });
  return [{ what: `Resume ${large.size}`, measured: ms.large, against: small.size, baseline: ms.small, unit: "ms" }];
}

export async function list(): Promise<Comparison[]> {
  using scratch = createScratch();
  const count = 3000;
  const prepare = async (name: string, entries: number): Promise<() => Promise<number>> => {
    const haruHome = scratch.path(name);
    const { timeline, path = "", close } = await openSession({ cwd: scratch.project, haruHome, warn: console.error });
    addEntries(timeline, entries);
    close();
    for (let made = 1; made < count; made++) linkSync(path, join(dirname(path), `${randomUUID()}.jsonl`));
    return () => timed(async () => ensure((await listSessions({ haruHome })).length === count, "every session"));
  };
  const ms = await inTurns(5, { large: await prepare("large", 10_000), small: await prepare("small", 100) });
  return [
    {
      what: "List 3,000 sessions of 10,000 entries",
      measured: ms.large,
      against: "of 100",
      baseline: ms.small,
      unit: "ms",
    },
  ];
}
