import type { Scores } from "./keywords.ts";

/**
 * Prompts that need no memory. Models differ too much for a fixed cosine to mean "relevant", so a prompt's likeness
 * to these shows what unrelated looks like. A prompt that is nearer to one of them than to any memory gets none.
 */
export const YARDSTICKS: readonly string[] = [
  "Hello, nice to see you.",
  "Thank you, that is all.",
  "Yes, go ahead.",
  "Fix the bug in this code and run the tests.",
  "Write a program that sorts a list.",
  "Why does the compiler report this error?",
  "Explain how volcanoes form.",
  "What is the square root of 144?",
  "Translate this sentence.",
  "Say something funny.",
  "반가워요, 잘 지냈어요?",
  "이 코드의 버그를 고쳐 줘.",
  "どうも、元気ですか。",
  "このコードのバグを直して。",
];

/** How much of the way from unrelated to identical a memory must be to go with a prompt by its meaning alone. */
const CLOSE_ENOUGH = 0.4;
/** Meaning's part in the ranking. Keywords have the rest. */
const MEANING_SHARE = 0.4;

/** The cosine that makes a memory relevant. */
export function relevantCosine(cosines: Map<string, number>): number {
  const unrelated = YARDSTICKS.map((text) => cosines.get(text) ?? 1);
  const mean = meanOf(unrelated);
  return Math.max(...unrelated, mean + (1 - mean) * CLOSE_ENOUGH);
}

/** Scores from 0 to 1. No more than the usual likeness adds nothing. */
export function blend(keywords: Scores, cosines: Map<number, number>): Scores {
  const [bestKeywords, bestCosine] = [largestOf(keywords) || 1, largestOf(cosines.values())];
  const usual = cosines.size > 1 ? meanOf([...cosines.values()]) : 0;
  return keywords.map((score, slot) => {
    const cosine = cosines.get(slot) ?? usual;
    const meaning = cosine > usual ? (cosine - usual) / (bestCosine - usual) : 0;
    return (1 - MEANING_SHARE) * (score / bestKeywords) + MEANING_SHARE * meaning;
  });
}

function meanOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function largestOf(values: Iterable<number>): number {
  let largest = Number.NEGATIVE_INFINITY;
  for (const value of values) largest = Math.max(largest, value);
  return largest;
}
