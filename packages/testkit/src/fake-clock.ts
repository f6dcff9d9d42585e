import { renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Scratch } from "./scratch.ts";

/** The wall clock of the built executable. It goes on ticking from where it is set, and timers are left alone. */
export interface FakeClock {
  /** Gives a process this clock. */
  env: Record<string, string>;
  now(): number;
  /** Jumps to an ISO time, and wakes these processes as the end of a sleep would. */
  set(time: string, ...sleepers: { kill(signal: "SIGCONT"): unknown }[]): void;
}

/** Bun runs this before haru's own code, so haru needs no hook. */
function preloadFor(offsetFile: string): string {
  return `const { readFileSync } = require("node:fs");
const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(${JSON.stringify(offsetFile)}, "utf8"));
globalThis.Date = new Proxy(RealDate, {
  construct: (_, args, made) => Reflect.construct(RealDate, args.length > 0 ? args : [now()], made),
  apply: () => new RealDate(now()).toString(),
  get: (_, name) => (name === "now" ? now : RealDate[name]),
});
`;
}

export function startFakeClock(scratch: Scratch, time: string): FakeClock {
  const [preload, offsetFile] = [join(dirname(scratch.home), "clock.cjs"), join(dirname(scratch.home), "clock-offset")];
  let offset = 0;
  const set: FakeClock["set"] = (time, ...sleepers) => {
    offset = Date.parse(time) - Date.now();
    if (Number.isNaN(offset)) throw new Error(`${time} is not a time.`);
    writeFileSync(`${offsetFile}.new`, String(offset));
    renameSync(`${offsetFile}.new`, offsetFile);
    for (const sleeper of sleepers) sleeper.kill("SIGCONT");
  };
  set(time);
  writeFileSync(preload, preloadFor(offsetFile));
  return { env: { BUN_OPTIONS: `--preload ${preload}` }, now: () => Date.now() + offset, set };
}
