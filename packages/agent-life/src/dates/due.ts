import { isDeepStrictEqual } from "node:util";
import { headOf } from "@haru/agent-sdk";
import type { Due, Moment } from "./calendar.ts";
import { dayOf } from "./calendar.ts";
import { isInName } from "./names.ts";
import { type Phrase, phrasesOf, piecesOf } from "./phrases.ts";
import { DateError, type Meaning, notUnderstood } from "./pieces.ts";
import { resolve } from "./resolve.ts";

const MAX_DUE = 200;

/** Words beside a date that make it mean another day, or many. */
const CHANGED_BEFORE =
  /(?:\b(?:every|each|every other|(?:days?|weeks?|months?|hours?|minutes?|mins?|night|eve) (?:before|after|from)|first|second|third|fourth|the last)|매주|매달|매월|매일|매년|격주|평일|째 ?주|마지막 ?주|\d ?주차) ?$|\d ?[-~–] ?$|\b\d{1,2} (?:to|or) $/i;
const CHANGED_AFTER =
  /^ ?(?:마다|전날|다음 ?날|(?:첫|둘|셋|넷)째|마지막 ?주|(?:초|중순)(?![가-힣])|(?:하루|이틀|사흘|\S{1,3} ?(?:일|주|시간|분)) ?전(?:에|까지|\s|$)|after next\b|week\b|[-~–] ?\d)/i;
/** Left in a sentence, these say that it has a time which was not understood. */
const UNREAD =
  /\bin (?:a few|several|\S+ (?:business|working)) (?:minutes|hours|days?|weeks|months)\b|\b(?:week|month) after next\b|\bthe last \w+day of\b|(?:며칠|몇 ?(?:분|시간|주|달)) ?(?:뒤|후)/i;
const OTHER_ZONE =
  /\d ?(?:[ap]m|[AP]M) (?:[ECMP]T|Eastern|Central|Pacific)\b|\d ?(?:[ap]m|[AP]M)? (?:[A-Z][a-z]+ ){1,2}time\b|(?:현지|미국|동부|서부|뉴욕|런던|파리) ?시[간각]/;
const REPEATS =
  /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)days|(?:each|every) (?:day|week|month|year)|(?:daily|weekly|monthly)$)\b/i;
/** "Monday's notes" and 오늘의 운세 say what, and not when. */
const POSSESSIVE = /^(?:['’]s\b|의|[자이가] |\.\w|[/_]\w)/;
const ABOUT_BEFORE = /\b(?:about|from|since|of) $|\w[/_.-]$/i;
const PAST = /^(?:last|yesterday|지난|저번|어제|그저께|작년)/i;
/** 내일 저녁 약속 is in the evening, and is a dinner. */
const MEAL = /(?:아침|점심|저녁)$/;

/** Reads words that are a due date and nothing else. It throws a DateError rather than pass over any of them. */
export function parseDue(typed: string, moment: Moment): Due {
  if (typed.length > MAX_DUE) notUnderstood(`${headOf(typed, 40)}…`);
  const words = tidy(typed);
  const text = narrow(words);
  const phrases = phrasesIn(text, moment);
  if (/[^\s,.!()]/.test(without(text, phrases)) || phrases.length === 0) notUnderstood(words);
  return dueOf(words, phrases, moment);
}

/** Takes the due date out of a sentence, if it has one. It throws a DateError for one that is wrong or unclear. */
export function findDue(typed: string, moment: Moment): { due: Due | undefined; text: string } {
  const words = tidy(typed);
  const text = narrow(words);
  const found = phrasesIn(text, moment).filter((phrase) => isMeant(text, phrase));
  const phrases = dueAmong(text, found);
  const left = tidy(without(text, phrases));
  const unread = UNREAD.exec(left) ?? (phrases.length > 0 ? (REPEATS.exec(left) ?? OTHER_ZONE.exec(text)) : null);
  if (unread) notUnderstood(unread[0]);
  if (phrases.length === 0) return { due: undefined, text: words };

  for (const { start, end, pieces } of phrases) {
    const [from, to] = [pieces[0]?.start, pieces.at(-1)?.end];
    const before = CHANGED_BEFORE.exec(text.slice(0, from)) ?? CHANGED_BEFORE.exec(text.slice(0, start));
    const after = CHANGED_AFTER.exec(text.slice(to));
    if (before || after)
      notUnderstood(words.slice(before?.index ?? start, Math.max(end, (to ?? 0) + (after?.[0].length ?? 0))));
  }
  const due = dueOf(phrases.map(({ start, end }) => words.slice(start, end)).join(" … "), phrases, moment);
  const taken = phrases
    .filter((phrase) => isPlain(text, phrase))
    .map(({ start, end }) => ({ start, end: end - (MEAL.exec(text.slice(start, end))?.[0].length ?? 0) }));
  const rest = tidy(without(words, taken).replace(/\(\s*\)|\[\s*\]/g, "")).replace(/ ([,.;])(?= |$)/g, "$1");
  const bare = phrases[0]?.start === 0 ? rest.replace(/^to /, "") : rest;
  return { due, text: bare.replace(/^[,:;.·–-] | ?[,:;·–-]$/g, "").trim() };
}

/** The words give a time and no day, as "3pm" does. */
export function isTimeOfDay(typed: string, moment: Moment): boolean {
  const phrases = typed.length > MAX_DUE ? [] : phrasesIn(narrow(tidy(typed)), moment);
  return phrases.length > 0 && phrases.every(isTimeOnly);
}

function tidy(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim();
}

/** Full-width letters become plain ones, each in its place. */
function narrow(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (letter) => letter.normalize("NFKC"));
}

function phrasesIn(text: string, { now, zone, locale }: Moment): Phrase[] {
  return phrasesOf(text, piecesOf(text, { today: dayOf(now, zone), zone, locale }));
}

function isMeant(text: string, { start, end, pieces, isMarked, isDeadline }: Phrase): boolean {
  if (POSSESSIVE.test(text.slice(end)) || PAST.test(text.slice(pieces[0]?.start))) return false;
  if (!isDeadline && ABOUT_BEFORE.test(text.slice(0, start)) && !CHANGED_BEFORE.test(text.slice(0, start)))
    return false;
  if (isMarked || pieces.some(({ isWeak }) => !isWeak)) return true;
  return pieces.length > 1 && !isTimeOnly({ pieces });
}

function dueAmong(text: string, found: Phrase[]): Phrase[] {
  const plain = found.filter((phrase) => isPlain(text, phrase));
  if (plain.length === 0) return found.filter(isWholeMonth);
  const days = plain.filter((phrase) => !isTimeOnly(phrase));
  // In "dentist Friday downtown at 3pm", the time is not today's.
  if (days.length === 0) return found.filter((phrase) => plain.includes(phrase) || !isTimeOnly(phrase));
  const deadlines = plain.filter(({ isDeadline }) => isDeadline);
  return days.length > 1 && deadlines.length === 1 ? deadlines : plain;
}

/** The other phrases may say what the to-do is about, so they stay in its text and yield to a plain date. */
function isPlain(text: string, phrase: Phrase): boolean {
  return !isInName(text, phrase) && !isWholeMonth(phrase);
}

function isWholeMonth({ pieces }: Phrase): boolean {
  return pieces.length === 1 && pieces.every((piece) => piece.read().isWholeMonth);
}

function isTimeOnly({ pieces }: Pick<Phrase, "pieces">): boolean {
  return pieces.every((piece) => Object.keys(piece.read()).every((key) => ["clock", "part", "zone"].includes(key)));
}

function dueOf(words: string, phrases: Phrase[], { now, zone }: Moment): Due {
  const meaning: Record<string, unknown> = {};
  for (const [key, value] of phrases.flatMap(({ pieces }) => pieces.flatMap((piece) => Object.entries(piece.read())))) {
    if (key in meaning && !isDeepStrictEqual(meaning[key], value)) {
      throw new DateError(
        `"${words}" names more than one date or time. Put "by" before the one that is due, or give it as due.`,
        `"${words}": 날짜나 시각이 둘 이상입니다. 기한에 "까지"를 붙이거나 due로 따로 적어 주세요.`,
      );
    }
    meaning[key] = value;
  }
  return resolve(words, toItsEnd(meaning, phrases), now, zone);
}

/** "By next week" and 다음 달까지 leave the whole of it. */
function toItsEnd(meaning: Meaning, phrases: Phrase[]): Meaning {
  const { week, month, weekday, date, day } = meaning;
  if (!phrases.some(({ isDeadline }) => isDeadline) || day || weekday !== undefined || date !== undefined)
    return meaning;
  return week !== undefined ? { ...meaning, weekday: 6 } : month !== undefined ? { ...meaning, date: "last" } : meaning;
}

function without(text: string, spans: { start: number; end: number }[]): string {
  return [...spans, { start: text.length }]
    .map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start))
    .join(" ");
}
