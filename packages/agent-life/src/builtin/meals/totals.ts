import { dateOf } from "../log-book.ts";
import { type Book, type Entry, labelled, whole } from "./entries.ts";
import { type Figures, inUnit, NUTRIENTS } from "./figures.ts";

export type Total = {
  amount: number;
  /** Some of it is the model's. */
  isEstimate: boolean;
  /** How many meals have a figure, and how many have none. */
  counted: number;
  uncounted: number;
};

export function totalOf(entries: Entry[], nutrient: keyof Figures): Total {
  const total = { amount: 0, isEstimate: false, counted: 0, uncounted: 0 };
  for (const entry of entries) {
    if (entry.kind !== "meal") continue;
    const amount = entry.given[nutrient] ?? entry.estimated[nutrient];
    total[amount === undefined ? "uncounted" : "counted"]++;
    total.amount += amount ?? 0;
    total.isEstimate ||= amount !== undefined && entry.given[nutrient] === undefined;
  }
  return total;
}

/** Calories and protein against their targets. Over several days, the average of those that have a figure. */
export function totalLines(entries: Entry[], { config, say }: Book): string[] {
  return NUTRIENTS.flatMap((nutrient) => {
    const { amount, isEstimate, counted, uncounted } = totalOf(entries, nutrient);
    if (counted + uncounted === 0) return [];
    const [name, unit] = nutrient === "kcal" ? [say("Calories", "열량"), "kcal"] : [say("Protein", "단백질"), "g"];
    if (counted === 0) return `${name} ${say("unknown", "모름")}`;
    const days = new Set(entries.filter((each) => totalOf([each], nutrient).counted > 0).map(dateOf)).size;
    const target = config[nutrient];
    const figure = whole(amount / days) + (target ? say(` of ${whole(target)}`, ` / ${whole(target)}`) : "");
    const gap = uncounted > 0 ? say(`, ${uncounted} not counted`, `, ${uncounted}끼 빠짐`) : "";
    return `${name} ${labelled(`${figure} ${unit}`, isEstimate, say)}${gap}`;
  });
}

/** How a weighing differs from the one before it among the entries. */
export function weightChange(entries: Entry[], entry: Extract<Entry, { kind: "weight" }>, book: Book): string[] {
  const before = entries.slice(0, entries.indexOf(entry)).findLast((each) => each.kind === "weight");
  if (!before) return [];
  const tenths = Math.round((entry.amount - inUnit(before, entry.unit)) * 10);
  const change = `${tenths > 0 ? "+" : ""}${(tenths / 10).toFixed(1)} ${entry.unit}`;
  const day = dayName(dateOf(before), book);
  return [book.say(`${change} since ${day}`, `${day}보다 ${change}`)];
}

/** `Tue, Jan 5`, with the year if it is not this one. */
export function dayName(date: string, { moment }: Book): string {
  const thisYear = new Date(moment.now).toLocaleDateString("en", { year: "numeric", timeZone: moment.zone });
  const year = date.startsWith(thisYear) ? undefined : "numeric";
  const options = { year, month: "short", day: "numeric", weekday: "short", timeZone: "UTC" } as const;
  return new Date(date).toLocaleDateString(moment.locale === "ko" ? "ko" : "en", options);
}
