import type { Files } from "../packages/testkit/src/index.ts";
import type { ScriptedCall } from "../packages/testkit/src/model-server/wire.ts";
import type { Step } from "./script-server.ts";

/** Each round reads another file, since a repeated call would be stopped. */
const nameOf = (round: number): string => `file${round}.txt`;
const textOf = (round: number): string => `Text of ${nameOf(round)}`;

export function catFiles(rounds: number): Files {
  return Object.fromEntries(Array.from({ length: rounds }, (_, n) => [nameOf(n), `${textOf(n)}\n`.repeat(20)]));
}

/** Each request after the first must bring the text of the file that was last asked for. */
export function catSteps(rounds: number, shell: (command: string) => ScriptedCall): Step[] {
  return Array.from({ length: rounds + 1 }, (_, n) => ({
    after: n > 0 ? textOf(n - 1) : undefined,
    call: n < rounds ? shell(`cat ${nameOf(n)}`) : undefined,
  }));
}

export const bash = (command: string): ScriptedCall => ({ name: "Bash", input: { command } });
