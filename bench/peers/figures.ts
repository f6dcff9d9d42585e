// What is measured of each contestant, and how far haru may be from the best peer.
import { createScratch, type Scratch } from "../../packages/testkit/src/index.ts";
import { catFiles, catSteps } from "../cat-rounds.ts";
import { Newcomers } from "../isolation.ts";
import { type Comparison, ensure, run, timed } from "../measure.ts";
import { LAST_REPLY, type Play, type ScriptServer } from "../script-server.ts";
import { type Launch, openWindow } from "../window.ts";
import type { Contestant } from "./contestants.ts";

/** A contestant in its own home and project, which it keeps from run to run, as a user's would. */
export interface Entrant {
  contestant: Contestant;
  scratch: Scratch;
  launch: Launch;
  server: ScriptServer;
  /** The server's own time for a round, from each timed run. */
  serverMs: number[];
}

export interface Figure {
  title: string;
  unit: Comparison["unit"];
  /** The most that haru's median may be, over the best peer's. */
  target: number;
  turns: number;
  measure(entrant: Entrant, processes: Newcomers): Promise<number>;
}

const ROUNDS = 100;
const SETTLE_MS = 2_000;

export const FIGURES: Record<string, Figure> = {
  reply: {
    title: "One headless reply",
    unit: "ms",
    target: 0.5,
    turns: 11,
    measure: (entrant) => timed(() => converse(entrant, 0)),
  },
  "reply-memory": {
    title: "Peak memory, one reply",
    unit: "MB",
    target: 0.6,
    turns: 5,
    measure: (entrant, processes) => processes.peakDuring(converse(entrant, 0)),
  },
  round: {
    title: `A shell round, of ${ROUNDS}`,
    unit: "ms",
    target: 1,
    turns: 5,
    async measure(entrant) {
      const { arrivals, ownMs } = await converse(entrant, ROUNDS);
      entrant.serverMs.push(ownMs / arrivals.length);
      return (Math.max(...arrivals) - Math.min(...arrivals)) / ROUNDS;
    },
  },
  "round-memory": {
    title: `Peak memory, ${ROUNDS} rounds`,
    unit: "MB",
    target: 0.8,
    turns: 3,
    measure: (entrant, processes) => processes.peakDuring(converse(entrant, ROUNDS)),
  },
  prompt: {
    title: "The prompt is drawn",
    unit: "ms",
    target: 1,
    turns: 7,
    measure: promptTime,
  },
  "idle-memory": {
    title: "Memory at the prompt",
    unit: "MB",
    target: 1,
    turns: 3,
    measure: idleMemory,
  },
  request: {
    title: "The first request",
    unit: "bytes",
    target: 2,
    turns: 1,
    measure: async (entrant) => (await converse(entrant, 0)).bytes[0] ?? Number.NaN,
  },
};

/** Sets a contestant up in a clean git folder, and runs it once each way to warm its caches. */
export async function enter(contestant: Contestant, server: ScriptServer, stack: DisposableStack): Promise<Entrant> {
  const scratch = stack.use(createScratch(catFiles(ROUNDS)));
  const git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "Start"]]) await run([...git, ...args], scratch);
  using processes = new Newcomers();
  const entrant = { contestant, scratch, server, launch: contestant.prepare(scratch, server), serverMs: [] };
  await converse(entrant, 1);
  await idleMemory(entrant, processes);
  return entrant;
}

async function converse({ contestant, scratch, launch, server }: Entrant, rounds: number): Promise<Play> {
  const play = server.play(contestant.shell("").name, catSteps(rounds, contestant.shell));
  const place = { project: scratch.project, env: { ...scratch.env, ...launch.env } };
  const output = await run([launch.program, ...launch.args, ...contestant.headless], place);
  play.verify();
  ensure(output.includes(LAST_REPLY), `${contestant.name} to print the reply, but it printed: ${output}`);
  return play;
}

async function promptTime({ scratch, launch }: Entrant): Promise<number> {
  await using window = await openWindow(scratch, launch);
  // A question that looks like the prompt would not echo.
  await window.echo();
  return window.promptMs;
}

async function idleMemory({ contestant, scratch, launch }: Entrant, processes: Newcomers): Promise<number> {
  await using window = await openWindow(scratch, launch);
  await window.terminal.waitFor(contestant.started ?? launch.prompt);
  await Bun.sleep(SETTLE_MS);
  const megabytes = processes.megabytes();
  await window.echo();
  return megabytes;
}
