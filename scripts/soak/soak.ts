import { Dice, HARU } from "../../packages/testkit/src/index.ts";
import { checkTree } from "./checks.ts";
import { OPENING, STEPS } from "./steps.ts";
import { type Counts, World } from "./world.ts";

export interface SoakOptions {
  seed: number;
  /** It deals whole decks of steps, so it runs somewhat more. */
  rounds: number;
  executable?: string;
}

/** Takes one session through random steps, and counts what happened. It throws at the first check that fails. */
export async function soak({ seed, rounds, executable = HARU }: SoakOptions): Promise<Counts> {
  const world = new World(executable);
  let [number, doing] = [0, ""];
  try {
    while ((world.counts.rounds ?? 0) < rounds) {
      const deck = [...(number === 0 ? OPENING : []), ...shuffled(new Dice(`${seed} deck ${number}`))];
      for (const [name, , step] of deck) {
        [number, doing] = [number + 1, name];
        // Each step has dice of its own, so that the timing of one does not change the next.
        world.dice = new Dice(`${seed} world ${number}`);
        world.requests.length = 0;
        await step(world, new Dice(`${seed} step ${number}`), number).finally(() => world.checkRequests());
        world.witness.checkTimeline();
        world.count(`steps: ${name}`);
      }
    }
    [number, doing] = [number + 1, "the last rewind"];
    await world.close();
    const report = await world.command("/rewind 1 both");
    await world.close();
    checkTree(world.scratch.project, world.trees.get("task-1") ?? {}, report);
    world.witness.checkTimeline();
  } catch (error) {
    const where = `Seed ${seed}, step ${number} (${doing}), kept in ${world.scratch.project}`;
    throw new Error(`${where}\n${(error as Error).message}`, { cause: error });
  } finally {
    await world.stop();
  }
  world.scratch[Symbol.dispose]();
  return world.counts;
}

function shuffled(dice: Dice): typeof STEPS {
  const cards = STEPS.flatMap((card) => Array.from({ length: card[1] }, () => card));
  return Array.from({ length: cards.length }).flatMap(() => cards.splice(dice.below(cards.length), 1));
}
