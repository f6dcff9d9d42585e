import type { JsonObject } from "@haru/agent-sdk";
import * as z from "zod";
import type { Moment } from "../../dates/calendar.ts";
import { type Say, sayIn } from "../../locale.ts";
import type { History } from "../../programs/history.ts";
import type { Handler, HistoryRow, SkillContext, SkillResult } from "../../programs/types.ts";
import { momentOf } from "../arguments.ts";
import { withLog } from "../log-book.ts";
import { type MealsConfig, readMealsConfig } from "./config.ts";

const figures = z.object({ kcal: z.number().optional(), protein: z.number().optional() });
const schema = z.discriminatedUnion("kind", [
  // The user's figures and the model's are kept apart, so that neither can pass for the other.
  z.object({ kind: z.literal("meal"), text: z.string(), given: figures, estimated: figures }),
  z.object({ kind: z.literal("weight"), amount: z.number(), unit: z.enum(["kg", "lb"]) }),
  z.object({ kind: z.literal("workout"), text: z.string() }),
]);

export type Facts = z.infer<typeof schema>;
export type Entry = Facts & { id: number; time: string };
export type Meal = Extract<Entry, { kind: "meal" }>;

/** What each of the meal skills works with. */
export interface Book {
  ctx: SkillContext;
  log: History;
  config: MealsConfig;
  moment: Moment;
  say: Say;
}

export function withBook(work: (book: Book, args: JsonObject) => Promise<SkillResult>): Handler {
  return async (ctx, input, { haruHome }) => {
    const config = await readMealsConfig(haruHome);
    const moment = { ...momentOf(ctx, input), zone: config.zone ?? input.sources.timezone };
    return withLog(haruHome, "meals", (log) =>
      work({ ctx, log, config, moment, say: sayIn(moment.locale) }, input.args),
    );
  };
}

/** Oldest first. */
export async function entriesIn(log: History): Promise<Entry[]> {
  return (await log.list({})).flatMap((row) => entryOf(row) ?? []).reverse();
}

export function entryOf({ id, time, meta }: HistoryRow): Entry | undefined {
  const { data } = schema.safeParse(meta);
  return data && { ...data, id, time };
}

/** Memory search shows the content, so that too says what is an estimate. */
export function rowOf(facts: Facts, time: string, say: Say): Omit<HistoryRow, "id"> {
  return { time, meta: schema.parse(facts), content: wordsOf(facts, say) };
}

export function wordsOf(facts: Facts, say: Say): string {
  if (facts.kind === "weight") return `${say("Weight", "몸무게")} ${facts.amount} ${facts.unit}`;
  if (facts.kind === "workout") return `${say("Workout", "운동")}: ${facts.text}`;
  const { text, given, estimated } = facts;
  const [kcal, protein] = [given.kcal ?? estimated.kcal, given.protein ?? estimated.protein];
  const parts = [
    kcal === undefined
      ? say("kcal unknown", "열량 모름")
      : labelled(`${whole(kcal)} kcal`, given.kcal === undefined, say),
    protein !== undefined &&
      say("protein ", "단백질 ") + labelled(`${whole(protein)} g`, given.protein === undefined, say),
  ];
  return [text, ...parts].filter(Boolean).join(" · ");
}

/** A word, and not a sign, so that it is also heard when read aloud. */
export function labelled(figure: string, isEstimate: boolean, say: Say): string {
  return isEstimate ? `${figure} ${say("(est.)", "(추정)")}` : figure;
}

export function whole(amount: number): string {
  return Math.round(amount).toLocaleString("en");
}
