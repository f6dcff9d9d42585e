// Soaks the built haru, one session for each seed. See docs/testing.md.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { soak } from "./soak.ts";
import type { Counts } from "./world.ts";

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "500" }, haru: { type: "string" } },
  allowPositionals: true,
});
const seeds = positionals.length > 0 ? positionals.map(Number) : [1, 2, 3, 4, 5, 6];
const rounds = Number(values.rounds);
if (![...seeds, rounds].every(Number.isInteger) || rounds < 1) {
  console.error("Usage: soak [--rounds N] [--haru FILE] [SEED...], with whole numbers.");
  process.exit(2);
}

const totals: Counts = {};
for (const seed of seeds) {
  try {
    const counts = await soak({ seed, rounds, executable: values.haru && resolve(values.haru) });
    for (const [what, count] of Object.entries(counts)) totals[what] = (totals[what] ?? 0) + count;
    console.log(`Seed ${seed} held for ${counts.rounds} rounds.`);
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
for (const what of Object.keys(totals).sort()) console.log(`${String(totals[what]).padStart(7)}  ${what}`);
