// What can happen to a session in one step of a soak.
import { existsSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { treeOf } from "../../packages/agent-sessions/src/checkpoints/test-project.ts";
import type { Dice } from "../../packages/testkit/src/index.ts";
import { checkTree } from "./checks.ts";
import { type Haru, until } from "./haru.ts";
import { HOLDING, type Hold, isForSummary, planTurn } from "./model.ts";
import { MODELS, type World } from "./world.ts";

export type Step = (world: World, dice: Dice, step: number) => Promise<void>;

async function beginTurn(
  world: World,
  dice: Dice,
  step: number,
  how: { hold?: Hold; isAlone?: boolean },
): Promise<Haru> {
  const prompt = `task-${step}`;
  world.replies = planTurn(dice, step, how.hold);
  world.trees.set(prompt, treeOf(world.scratch.project));
  if (how.isAlone) return world.start(prompt);
  const haru = await world.open();
  haru.say(prompt);
  return haru;
}

function turn(isAlone: boolean): Step {
  return async (world, dice, step) => {
    const [marks, compactions] = [world.witness.current, world.counts.compactions];
    const result = await (await beginTurn(world, dice, step, { isAlone })).result();
    if (isAlone) await world.close();
    world.checkRequests();
    if (result.is_error && !mayEndEarly(result.result)) throw new Error(`A failed turn: ${JSON.stringify(result)}`);
    if (!result.is_error && world.replies.length > 0) throw new Error("A failed turn: it ended before its last reply.");
    if (result.is_error) world.count("turns that an overflow ended");
    const request = world.requests.findLast((one) => !isForSummary(one));
    if (request && world.counts.compactions === compactions) world.witness.checkRequest(request, marks);
  };
}

/** An overflow that comes when there is nothing left to compact rightly ends the turn. */
function mayEndEarly(said: string | undefined): boolean {
  return /too long/.test(said ?? "");
}

/** Stops a turn where it holds, or with no `hold` at whatever it is doing a moment after one of its requests. */
function stopped(by: NodeJS.Signals | "interrupt", hold?: Hold): Step {
  return async (world, dice, step) => {
    const holding = world.scratch.path(`~/${HOLDING}`);
    rmSync(holding, { force: true });
    const haru = await beginTurn(world, dice, step, { hold, isAlone: by !== "interrupt" && dice.oneIn(4) });
    const left = hold ? 0 : dice.below(world.replies.length);
    const isThere = (): boolean => (hold === "command" ? existsSync(holding) : world.replies.length <= left);
    await until("the turn to reach its stop", () => isThere() || haru.results.length > 0 || haru.hasEnded);
    await sleep(dice.below(30));
    if (haru.results.length > 0) world.count("stops that came too late");
    if (by !== "interrupt") return world.close(by);
    await haru.control({ subtype: "interrupt" });
    await haru.result();
  };
}

const switchModel: Step = async (world, dice) => {
  const model = dice.pick(MODELS);
  if (dice.oneIn(2)) await world.command(`/model ${model}`);
  else await (await world.open()).control({ subtype: "set_model", model });
};

const compact: Step = async (world) => {
  await world.command("/compact");
  world.witness.startAfresh();
};

/** The first prompt stays in the conversation, since the start could not be reached without it. */
const rewind: Step = async (world, dice) => {
  const prompts = [...(await world.command("/rewind")).matchAll(/^(\d+)\. (task-\d+)$/gm)].slice(1).slice(-6);
  if (prompts.length === 0) return;
  const [, number, prompt = ""] = dice.pick(prompts);
  const action = dice.pick(["both", "both", "code", "conversation", "summarize"]);
  const before = treeOf(world.scratch.project);
  const report = await world.command(`/rewind ${number} ${action}`);
  if (action !== "code") world.witness.startAfresh();
  const movesFiles = action === "both" || action === "code";
  checkTree(world.scratch.project, movesFiles ? (world.trees.get(prompt) ?? {}) : before, report);
  if (action !== "summarize" && dice.oneIn(3)) await redo(world, before);
};

const undo: Step = async (world, dice) => {
  const before = treeOf(world.scratch.project);
  const report = await world.command("/undo");
  if (report.startsWith("Undo of") && dice.oneIn(2)) await redo(world, before);
};

async function redo(world: World, wanted: Record<string, string>): Promise<void> {
  checkTree(world.scratch.project, wanted, await world.command("/redo"));
}

const rewindToStart: Step = async (world) => {
  const before = treeOf(world.scratch.project);
  checkTree(world.scratch.project, world.trees.get("task-1") ?? {}, await world.command("/rewind 1 code"));
  await redo(world, before);
};

type Card = [name: string, copies: number, step: Step];

/** A session begins with a turn in each protocol, so that there is one to resume and a short run meets them all. */
export const OPENING: Card[] = MODELS.map((model) => [
  "turn",
  1,
  async (world, dice, step) => {
    await (await world.open()).control({ subtype: "set_model", model });
    await turn(false)(world, dice, step);
  },
]);

/** Each kind of step, with how many of it there are in one shuffled deck. */
export const STEPS: Card[] = [
  ["turn", 10, turn(false)],
  ["turn in a process of its own", 2, turn(true)],
  ["interrupt at any moment", 1, stopped("interrupt")],
  ["interrupt in a stream", 1, stopped("interrupt", "stream")],
  ["interrupt in a command", 1, stopped("interrupt", "command")],
  ["kill at any moment", 2, stopped("SIGKILL")],
  ["kill in a stream", 1, stopped("SIGKILL", "stream")],
  ["kill in a command", 1, stopped("SIGKILL", "command")],
  ["SIGTERM at any moment", 1, stopped("SIGTERM")],
  ["switch of model", 3, switchModel],
  ["compact", 1, compact],
  ["rewind", 3, rewind],
  ["undo", 1, undo],
  ["rewind to the start", 1, rewindToStart],
];
