import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { inputsOf, takesAnyWords } from "../programs/inputs.ts";
import type { Program } from "../programs/types.ts";
import type { Spans } from "./bounded-match.ts";
import { isDoubtful, isQuestion, looksLikeCode, namesComment } from "./doubts.ts";
import { type Folded, fold, foldPattern, keyOf, withoutStop } from "./fold.ts";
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

/** A pattern that fits `text`, which is the message with or without its final punctuation. */
interface Fit {
  message: Folded;
  text: string;
  spans: Spans;
  rule: string;
  program: Program;
}

/** A longer message is never routed. */
export const MAX_MESSAGE = 1000;

const HANGUL = /[가-힣]/;
const NAMES_LINE_BREAK = /\\n|\[\\s\\S\]|\[\\S\\s\]|\[\^\]/;
const ENDS_IN_QUESTION_MARK = /(?:\\\?|\[[^\]]*\?[^\]]*\])[?*]?\$?$/;

/** The first tier: every skill of which the whole message is a phrase or a pattern. */
export async function matchRules(typed: string, programs: Program[], around: Surroundings): Promise<Match[]> {
  if (typed.length > MAX_MESSAGE) return [];
  const normal = typed.normalize("NFKC");
  const candidates = programs.filter(({ source }) => "folder" in source || (source.subjects?.test(normal) ?? true));
  if (candidates.length === 0) return [];
  const message = fold(typed);
  const matches: Match[] = [];
  for (const program of candidates) {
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
  // A skill of the user's own may well be about code.
  if (around.isInRepository && !("folder" in program.source) && looksLikeCode(message.text)) return undefined;
  for (const rule of program.manifest.invocation.patterns) {
    if (message.text.includes("\n") && !NAMES_LINE_BREAK.test(rule)) continue;
    for (const text of new Set([withoutMarks(message.text), message.text])) {
      const spans = await spansOf(rule, text, program, around);
      if (!spans) continue;
      const fit = { message, text, spans, rule, program };
      const args = isMeant(fit, around) && argsOf(fit);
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
  if (!("folder" in program.source)) {
    // Each is in one language, and compiling them all takes milliseconds.
    if (HANGUL.test(rule) && !HANGUL.test(text)) return undefined;
    const match = new RegExp(`^(?:${rule})$`, "diu").exec(text);
    return match
      ? Object.fromEntries(Object.entries(match.indices?.groups ?? {}).filter(([, span]) => span))
      : undefined;
  }
  const { matchBounded } = await import("./bounded-match.ts");
  try {
    return matchBounded(foldPattern(rule), text);
  } catch (error) {
    warn(`The pattern ${rule} of the skill ${program.manifest.id} was skipped: ${messageOf(error)}`);
    return undefined;
  }
}

function isMeant({ message, text, spans, rule }: Fit, { isInRepository }: Surroundings): boolean {
  const isCaptured = (at: number): boolean => Object.values(spans).some(([start, end]) => start <= at && at < end);
  const fixed = text.replace(/./gs, (letter, at) => (isCaptured(at) ? "" : letter)).trim();
  if (endsInQuestion(message.text) && !isQuestion(fixed) && !ENDS_IN_QUESTION_MARK.test(rule)) return false;
  return !(isInRepository && namesComment(fixed));
}

function argsOf({ message, text, spans, program }: Fit): JsonObject | undefined {
  const inputs = inputsOf(program.manifest);
  const args: JsonObject = {};
  for (const [name, [start, end]] of Object.entries(spans)) {
    const place = { isDictated: isDictated(text, start), isFirst: start === 0 };
    // Dictated words keep their own full stop.
    const words = message.typed(start, end === text.length && place.isDictated ? message.text.length : end);
    if (!words.trim()) continue;
    const schema = inputs.find((input) => input.name === name)?.schema ?? {};
    const value = readValue(words, schema);
    if (value === undefined || (takesAnyWords(schema) && isDoubtful(text.slice(start, end).trim(), place))) {
      return undefined;
    }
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
