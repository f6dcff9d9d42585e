import { type JsonObject, messageOf } from "@haru/agent-sdk";
import type { Program } from "../programs/types.ts";
import type { Spans } from "./bounded-match.ts";
import { isDoubtful, isQuestion, looksLikeCode, namesComment } from "./doubts.ts";
import { type Folded, fold, foldPattern, keyOf, withoutStop } from "./fold.ts";
import { inputsOf } from "./inputs.ts";
import { readValue } from "./read-value.ts";

export interface Match {
  program: Program;
  args: JsonObject;
  /** The phrase or the pattern. */
  rule: string;
}

export interface Surroundings {
  isInRepository: boolean;
  warn(text: string): void;
}

/** A longer message is never routed. */
export const MAX_MESSAGE = 1000;

const NAMES_LINE_BREAK = /\\n|\[\\s\\S\]|\[\\S\\s\]|\[\^\]/;

/** The first tier: every skill of which the whole message is a phrase or a pattern. */
export async function matchRules(typed: string, programs: Program[], around: Surroundings): Promise<Match[]> {
  if (typed.length > MAX_MESSAGE) return [];
  const message = fold(typed);
  const matches: Match[] = [];
  for (const program of programs) {
    const match = matchPhrase(message, program, around) ?? (await matchPatterns(message, program, around));
    if (match) matches.push(match);
  }
  return matches;
}

function matchPhrase({ text }: Folded, program: Program, { isInRepository }: Surroundings): Match | undefined {
  const said = phraseKey(text);
  const rule = program.manifest.invocation.phrases.find((phrase) => {
    if (!said || phraseKey(phrase) !== said) return false;
    return !endsInQuestion(text) || endsInQuestion(keyOf(phrase)) || isQuestion(keyOf(phrase));
  });
  return rule === undefined || (isInRepository && namesComment(fold(rule).text))
    ? undefined
    : { program, args: {}, rule };
}

/** Korean is spaced as each writer likes, so a space beside Hangul does not count. */
function phraseKey(text: string): string {
  return withoutMarks(keyOf(text)).replace(/(?<=[가-힣]) | (?=[가-힣])/g, "");
}

async function matchPatterns(message: Folded, program: Program, around: Surroundings): Promise<Match | undefined> {
  const { text } = message;
  for (const rule of program.manifest.invocation.patterns) {
    if (text.includes("\n") && !NAMES_LINE_BREAK.test(rule)) continue;
    for (const candidate of new Set([withoutMarks(text), text])) {
      const spans = await spansOf(rule, candidate, program, around);
      if (!spans) continue;
      const args =
        isMeant(candidate, spans, endsInQuestion(text), rule, program, around) &&
        argsOf(message, candidate, spans, program);
      // A looser pattern further down must not take what this one had reason to doubt.
      return args ? { program, args, rule } : undefined;
    }
  }
  return undefined;
}

async function spansOf(
  rule: string,
  text: string,
  program: Program,
  { warn }: Surroundings,
): Promise<Spans | undefined> {
  const source = foldPattern(rule);
  if (!("folder" in program.source)) {
    const match = new RegExp(`^(?:${source})$`, "diu").exec(text);
    return match
      ? Object.fromEntries(Object.entries(match.indices?.groups ?? {}).filter(([, span]) => span))
      : undefined;
  }
  const { matchBounded } = await import("./bounded-match.ts");
  try {
    return matchBounded(source, text);
  } catch (error) {
    warn(`The pattern ${rule} of the skill ${program.manifest.id} was skipped: ${messageOf(error)}`);
    return undefined;
  }
}

function isMeant(
  text: string,
  spans: Spans,
  isAsked: boolean,
  rule: string,
  program: Program,
  around: Surroundings,
): boolean {
  const places = Object.values(spans);
  const fixed = text.replace(/./gs, (letter, at) =>
    places.some(([start, end]) => start <= at && at < end) ? "" : letter,
  );
  if (isAsked && !isQuestion(fixed.trim()) && !/(?:\\\?|\[[^\]]*\?[^\]]*\])[?*]?\$?$/.test(rule)) return false;
  if (around.isInRepository && namesComment(fixed)) return false;
  // A skill of the user's own may well be about code.
  if (around.isInRepository && !("folder" in program.source) && looksLikeCode(text)) return false;
  return !places.some(([start, end]) =>
    isDoubtful(text.slice(start, end).trim(), { isDictated: isDictated(text, start), isFirst: start === 0 }),
  );
}

function argsOf(message: Folded, matched: string, spans: Spans, { manifest }: Program): JsonObject | undefined {
  const inputs = inputsOf(manifest);
  const args: JsonObject = {};
  for (const [name, [start, end]] of Object.entries(spans)) {
    // Dictated words keep their own full stop.
    const keepsStop = end === matched.length && isDictated(matched, start);
    const words = message.typed(start, keepsStop ? message.text.length : end);
    if (!words.trim()) continue;
    const value = readValue(words, inputs.find((input) => input.name === name)?.schema ?? {});
    if (value === undefined) return undefined;
    args[name] = value;
  }
  return args;
}

function isDictated(text: string, start: number): boolean {
  return /\D:\s?$/.test(text.slice(0, start));
}

function endsInQuestion(text: string): boolean {
  return withoutStop(text).endsWith("?");
}

function withoutMarks(text: string): string {
  return withoutStop(withoutStop(text).replace(/\?{1,9}$/, ""));
}
