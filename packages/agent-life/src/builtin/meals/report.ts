import { counted } from "@haru/agent-sdk";
import { addDays, dayOf, stampOf } from "../../dates/calendar.ts";
import type { Handler } from "../../programs/types.ts";
import { textArgument } from "../arguments.ts";
import { shownOf } from "../items.ts";
import { dateOf, pastPeriod } from "../log-book.ts";
import { type Book, type Entry, entriesIn, labelled, whole, withBook, wordsOf } from "./entries.ts";
import { inUnit } from "./figures.ts";
import { dayName, totalLines, totalOf } from "./totals.ts";

const CELLS = 10;
const MAX_DAYS = 31;

export const report: Handler = withBook(async (book, args) => {
  const { log, moment, say } = book;
  const when = textArgument(args.when).replace(/^(?:week(?:ly)?|주간?)$/i, "last 7 days") || "today";
  const { first, last } = pastPeriod(when, moment);
  const length = Math.max(1, Math.min(last.number, dayOf(moment.now, moment.zone).number) - first.number + 1);
  if (length > MAX_DAYS)
    throw new Error(say(`Ask for ${MAX_DAYS} days at most.`, `${MAX_DAYS}일 이하로 물어봐 주세요.`));
  const dates = Array.from({ length }, (_, index) => stampOf(addDays(first, index)));
  const entries = (await entriesIn(log)).filter((entry) => dates.includes(dateOf(entry)));

  const heading = [...new Set([dates[0], dates.at(-1)])].map((date) => dayName(date ?? "", book)).join(" – ");
  const totals = totalLines(entries, book);
  const lines =
    entries.length === 0
      ? [say("Nothing was logged.", "기록이 없습니다.")]
      : first.number === last.number
        ? [...totals, ...entryLines(entries, book)]
        : [...chart(dates, entries, book), ...averages(totals, book), ...bodyLines(entries, book)];
  return {
    summary: [heading, ...lines].join("\n"),
    data: { count: entries.length, kcal: totalOf(entries, "kcal"), protein: totalOf(entries, "protein") },
  };
});

function entryLines(entries: Entry[], { say }: Book): string[] {
  const { shown, more } = shownOf(entries, say);
  return [...shown.map((entry) => `#${entry.id} ${wordsOf(entry, say)}`), ...more];
}

/** Phones use proportional type, so each bar starts its line, and is as many cells of two equally wide signs. */
function chart(dates: string[], entries: Entry[], { config, moment, say }: Book): string[] {
  const days = dates.map((date) => ({
    date,
    ...totalOf(
      entries.filter((each) => dateOf(each) === date),
      "kcal",
    ),
  }));
  if (days.every((day) => day.counted === 0)) return [];
  const most = Math.max(config.kcal ?? 1, ...days.map(({ amount }) => amount));
  const cell = Math.ceil(most / CELLS / 10) * 10;
  const locale = moment.locale === "ko" ? "ko" : "en";
  const rows = days.map(({ date, amount, isEstimate, counted, uncounted }) => {
    const bar = "■".repeat(amount > 0 ? Math.max(1, Math.round(amount / cell)) : 0).padEnd(CELLS, "□");
    const weekday = new Date(date).toLocaleDateString(locale, { weekday: "short", timeZone: "UTC" });
    const name = dates.length > 7 ? date.slice(5) : weekday;
    if (counted === 0) return `${bar} ${name} ${uncounted > 0 ? "?" : "–"}`;
    return `${bar} ${name} ${labelled(whole(amount) + (uncounted > 0 ? "+?" : ""), isEstimate, say)}`;
  });
  return [...rows, `■ = ${whole(cell)} kcal`];
}

function averages(totals: string[], { say }: Book): string[] {
  return totals.length === 0 ? [] : [say("Daily average of the days logged", "기록한 날의 하루 평균"), ...totals];
}

function bodyLines(entries: Entry[], { config: { unit }, say }: Book): string[] {
  const weights = entries.flatMap((entry) => (entry.kind === "weight" ? inUnit(entry, unit).toFixed(1) : []));
  const span = weights.length > 1 ? `${weights[0]} → ${weights.at(-1)}` : weights[0];
  const workouts = entries.filter(({ kind }) => kind === "workout").length;
  return [
    ...(span ? [`${say("Weight", "몸무게")} ${span} ${unit}`] : []),
    ...(workouts > 0 ? [say(counted(workouts, "workout"), `운동 ${workouts}회`)] : []),
  ];
}
