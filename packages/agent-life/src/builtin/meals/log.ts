import type { Json, JsonObject } from "@haru/agent-sdk";
import type { Handler, SkillResult } from "../../programs/types.ts";
import { textArgument } from "../arguments.ts";
import { dateOf, entryNamed, timeFor } from "../log-book.ts";
import { type Book, type Entry, entriesIn, entryOf, type Facts, rowOf, withBook, wordsOf } from "./entries.ts";
import { estimate } from "./estimate.ts";
import { type Figures, MOST, NUTRIENTS, readMeal, readWeight } from "./figures.ts";
import { dayName, totalLines, weightChange } from "./totals.ts";

const MAX_TEXT = 500;
/** Not in "yesterday's leftovers", "soup from last night" or 어제 남은 피자. */
const EARLIER_DAY =
  /^(yesterday|last night)[,:]? |^(어제|어젯밤|그제|그저께)에?[,:]? (?!남은|산 |만든|먹다|먹던|시킨|끓인|사 ?온)|(?<!\bfrom|\bof),? (yesterday|last night)(?=$|[, ]+\d)/i;

export const addMeal: Handler = withBook((book, args) => {
  const { text, when } = dated(args, "food", book);
  return add(book, mealFrom({ kind: "meal", text: "", given: {}, estimated: {} }, text, args, book), when);
});

export const addWeight: Handler = withBook((book, args) => {
  const { text, when } = dated(args, "weight", book);
  return add(book, { kind: "weight", ...readWeight(text, book.config.unit, book.say) }, when);
});

export const addWorkout: Handler = withBook((book, args) => {
  const { text, when } = dated(args, "text", book);
  if (!text) throw new Error(book.say("Say what the workout was.", "어떤 운동인지 적어 주세요."));
  return add(book, { kind: "workout", text }, when);
});

export const fixEntry: Handler = withBook(async (book, args) => {
  const { log, moment, say } = book;
  const [entry, text, when] = [await named(book, args), lineOf(args.text, book), textArgument(args.when)];
  if (entry.kind !== "meal" && NUTRIENTS.some((each) => each in args)) {
    throw new Error(say(`#${entry.id} is not a meal.`, `#${entry.id} 기록은 식사가 아닙니다.`));
  }
  if (entry.kind !== "meal" && !text && !when) throw new Error(say("Say what to change.", "바꿀 내용을 적어 주세요."));
  const corrected = (facts: Facts): Facts => {
    if (facts.kind === "meal") return mealFrom(facts, text, args, book);
    if (!text) return facts;
    return facts.kind === "workout" ? { ...facts, text } : { ...facts, ...readWeight(text, facts.unit, say) };
  };
  await log.change(entry.id, (row) =>
    rowOf(corrected(entryOf(row) ?? entry), when ? timeFor(when, moment) : row.time, say),
  );
  return finish(book, entry.id, say("Corrected", "고침:"));
});

export const removeEntry: Handler = withBook(async (book, args) => {
  const entry = await named(book, args);
  await book.log.remove(entry.id);
  return { summary: `${book.say("Removed", "삭제함:")} ${headline(entry, book)}`, data: { number: entry.id } };
});

async function add(book: Book, facts: Facts, when: string): Promise<SkillResult> {
  const { id } = await book.log.append(rowOf(facts, timeFor(when, book.moment), book.say));
  return finish(book, id, book.say("Logged", "기록함:"));
}

/** The entry is safe by now, whatever becomes of its estimate. */
async function finish(book: Book, id: number, verb: string): Promise<SkillResult> {
  const { log, say } = book;
  const saved = await named(book, { entry: String(id) });
  const cause = saved.kind === "meal" ? await estimate(book, saved) : undefined;
  const entries = await entriesIn(log);
  const entry = entries.find((each) => each.id === id) ?? saved;
  const lines = [`${verb} ${headline(entry, book)}`];
  if (cause)
    lines.push(
      say(
        `No estimate (${cause}). Try again: /meal-fix ${id}`,
        `추정하지 못했습니다(${cause}). 다시 하려면: /meal-fix ${id}`,
      ),
    );
  if (entry.kind === "meal")
    lines.push(
      ...totalLines(
        entries.filter((each) => dateOf(each) === dateOf(entry)),
        book,
      ),
    );
  if (entry.kind === "weight") lines.push(...weightChange(entries, entry, book));
  return { summary: lines.join("\n"), data: { number: id, day: dateOf(entry) } };
}

function headline(entry: Entry, book: Book): string {
  return `#${entry.id} ${wordsOf(entry, book.say)} · ${dayName(dateOf(entry), book)}`;
}

async function named({ log, say }: Book, args: JsonObject): Promise<Entry> {
  const textOf = (entry: Entry): string => ("text" in entry ? entry.text : wordsOf(entry, say));
  return entryNamed(await entriesIn(log), textArgument(args.entry), textOf, say);
}

/** Another dish loses the estimates of the old one. The user's figures change only when they give others. */
function mealFrom(before: Extract<Facts, { kind: "meal" }>, typed: string, args: JsonObject, { say }: Book): Facts {
  const read = readMeal(typed);
  const text = read.text || before.text || (typed && say("Meal", "식사"));
  if (!text) throw new Error(say("Say what the meal was.", "무엇을 먹었는지 적어 주세요."));
  const [given, estimated]: [Figures, Figures] = [
    { ...before.given },
    text === before.text ? { ...before.estimated } : {},
  ];
  for (const nutrient of NUTRIENTS) {
    const value = args[nutrient] ?? read[nutrient];
    if (typeof value !== "number") continue;
    const most = MOST[nutrient];
    if (value > most)
      throw new Error(say(`${nutrient} may be ${most} at most.`, `${nutrient} 값은 ${most} 이하여야 합니다.`));
    given[nutrient] = value;
    delete estimated[nutrient];
  }
  return { kind: "meal", text, given, estimated };
}

function dated(args: JsonObject, name: string, book: Book): { text: string; when: string } {
  const [text, when] = [lineOf(args[name], book), textArgument(args.when)];
  const [phrase, ...days] = EARLIER_DAY.exec(text) ?? [];
  return when || !phrase ? { text, when } : { text: text.replace(EARLIER_DAY, "").trim(), when: days.join("") };
}

function lineOf(value: Json | undefined, { say }: Book): string {
  const text = textArgument(value).replace(/[\s\p{Cc}]+/gu, " ");
  if (text.length <= MAX_TEXT) return text;
  throw new Error(say(`The text is longer than ${MAX_TEXT} characters.`, `내용이 ${MAX_TEXT}자를 넘습니다.`));
}
