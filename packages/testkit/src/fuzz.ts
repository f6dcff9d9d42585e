import type { Json } from "@haru/agent-core";
import { Dice } from "./dice.ts";

export interface FuzzTarget {
  /** Real inputs. */
  samples: string[];
  /** The format's own words and signs. */
  words: string[];
  /** How many inputs a short run tries. `FUZZ_SCALE` multiplies it, and `FUZZ_SEED` chooses others. */
  runs: number;
  /** Whether the input is lines of JSON, whose values are then mutated too. */
  isJson?: boolean;
  /** The reader's own way to refuse an input. Anything else that it throws is a crash. */
  isRefusal?(error: unknown): boolean;
  read(input: string, dice: Dice): unknown;
}

/** How Bun words a TypeError or a RangeError, for where haru catches every error and passes its message on. */
export const ENGINE_ERROR: RegExp =
  /\(evaluating |not a function|not iterable|No default value|call stack|Cannot (convert|destructure)|Invalid (Date|time)|Spread syntax/;

const { FUZZ_SCALE = "1", FUZZ_SEED = "1" } = process.env;
/** For the test, in case a reader waits for ever. */
export const FUZZ_TIMEOUT: number = 120_000 * Number(FUZZ_SCALE);

/** At this length a reader that is linear takes milliseconds, and one that is quadratic takes many seconds. */
const LARGE = 100_000;
/** Of the processor's time, so that a busy machine is not taken for a hang. */
const HANG_SECONDS = 3;
const ODD_TEXT = [
  ..."\0\t\n\r \u00a0\u2028\ufeff\\가😀",
  "\ud83d",
  "\u1100",
  "__proto__",
  "constructor",
  "9".repeat(22),
];
const ODD_VALUES: Json[] = [null, true, 0, -1, 1e308, "", "constructor", [], [null], [[]], {}, { toString: 0 }];

/** Feeds a reader damaged and enlarged forms of real input. It throws at a crash or a hang, and gives how many were read. */
export async function fuzz(target: FuzzTarget): Promise<number> {
  let accepted = 0;
  for (let run = 0; run < target.runs * Number(FUZZ_SCALE); run++) {
    const dice = new Dice(`${FUZZ_SEED} ${run}`);
    let input = dice.pick(target.samples);
    const most = 4 + Math.floor(input.split("\n").length / 4);
    for (let left = 1 + dice.below(most); left > 0; left--) input = mutate(input, target, dice);
    if (dice.oneIn(40)) input = enlarge(input, target, dice);
    const start = process.cpuUsage();
    try {
      await target.read(input, dice);
      accepted++;
    } catch (error) {
      if (!target.isRefusal?.(error)) throw failure("A crash", `${FUZZ_SEED}, run ${run}`, input, error);
    }
    if (process.cpuUsage(start).user > HANG_SECONDS * 1e6) throw failure("A hang", `${FUZZ_SEED}, run ${run}`, input);
  }
  return accepted;
}

function failure(what: string, where: string, input: string, cause?: unknown): Error {
  const short = input.replace(/(.{1,24}?)\1{50,}/gs, (all, unit: string) => `«${unit}»×${all.length / unit.length}`);
  return new Error(`${what} at seed ${where}, on ${JSON.stringify(short.slice(0, 600))}`, { cause });
}

function tokensOf(text: string): string[] {
  return text.match(/\w+|./gsu) ?? [];
}

function mutate(input: string, { samples, words, isJson }: FuzzTarget, dice: Dice): string {
  if (isJson && !dice.oneIn(5)) return mutateLine(input, words, dice);
  const tokens = tokensOf(input);
  const stretchOf = (from: string[]): string[] => from.slice(dice.below(from.length)).slice(0, 1 + dice.below(8));
  const added = dice.pick([
    () => [],
    () => [dice.pick(words)],
    () => [dice.pick(words), dice.pick(words)],
    () => [dice.pick(ODD_TEXT)],
    () => stretchOf(tokens),
    () => stretchOf(tokensOf(dice.pick(samples))),
  ])();
  tokens.splice(dice.below(tokens.length + 1), dice.pick([0, 0, 1, 1, 3]), ...added);
  return tokens.join("");
}

function mutateLine(input: string, words: string[], dice: Dice): string {
  const lines = input.split("\n");
  const at = dice.below(lines.length);
  try {
    const line: Json = JSON.parse(lines[at] ?? "");
    const [holder, key] = dice.pick(placesIn(line));
    if (dice.oneIn(4)) delete holder[key];
    else holder[key] = structuredClone(dice.pick(dice.oneIn(3) ? words : ODD_VALUES));
    return lines.with(at, JSON.stringify(line)).join("\n");
  } catch {
    // An earlier mutation left no value here.
    return input;
  }
}

function placesIn(value: Json): [Record<string, Json>, string][] {
  if (typeof value !== "object" || value === null) return [];
  const holder = value as Record<string, Json>;
  return Object.entries(holder).flatMap(([key, inner]) => [[holder, key], ...placesIn(inner)]);
}

/** A long run of one short piece finds backtracking and rescanning. With a closing run, it finds deep recursion. */
function enlarge(input: string, { words }: FuzzTarget, dice: Dice): string {
  const tokens = tokensOf(input);
  const at = dice.below(tokens.length + 1);
  const own = tokens.slice(at, at + 1 + dice.below(3)).join("");
  const unit = dice.pick([own, dice.pick(words), dice.pick(words) + dice.pick(words), dice.pick([..." \na1"])]) || " ";
  const count = Math.ceil(dice.pick([LARGE, LARGE, LARGE / 20, 60]) / unit.length);
  const closing = dice.oneIn(4) ? dice.pick([...")]}"]).repeat(count) : "";
  return tokens.toSpliced(at, 0, unit.repeat(count), closing).join("");
}
