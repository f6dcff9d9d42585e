import type { Hit } from "../types.ts";
import type { Sample } from "./prompts.ts";

export interface Grades {
  /** Whether each prompt got the first memory that it needs. */
  byWords: boolean[];
  byMeaning: boolean[];
  /** Whether each unrelated prompt got nothing. */
  unrelated: boolean[];
  /** Whether each memory that came back was needed. */
  returned: boolean[];
  /** What went wrong, to be read. */
  misses: string[];
}

/** `recall` is told which memories the prompt needs, so that it can build a store around them. */
export async function grade(
  sample: Sample,
  recall: (prompt: string, needed: string[]) => Promise<Hit[]>,
): Promise<Grades> {
  const grades: Grades = { byWords: [], byMeaning: [], unrelated: [], returned: [], misses: [] };
  const cases = { ...sample, unrelated: sample.unrelated.map((prompt) => [prompt]) };
  for (const kind of ["byWords", "byMeaning", "unrelated"] as const) {
    for (const [prompt = "", ...names] of cases[kind]) {
      const needed = names.map((name) => sample.memories[name] ?? name);
      const texts = (await recall(prompt, needed)).map(({ text }) => text);
      const isRight = needed[0] === undefined ? texts.length === 0 : texts.includes(needed[0]);
      const extra = texts.filter((text) => !needed.includes(text));
      grades[kind].push(isRight);
      grades.returned.push(...texts.map((text) => needed.includes(text)));
      if (!isRight || extra.length > 0) grades.misses.push(`${kind}: ${prompt} → ${texts.join(" | ")}`);
    }
  }
  return grades;
}

export function listOf(texts: string[]): string {
  return texts.map((text) => `- ${text}\n`).join("");
}

export function percentOf(results: boolean[]): number {
  return (100 * results.filter(Boolean).length) / results.length;
}
