import { messageOf, objectOf, parseJson, unlessAborted } from "@haru/agent-sdk";
import { type Book, entryOf, type Meal, rowOf } from "./entries.ts";
import { type Figures, MOST, NUTRIENTS } from "./figures.ts";

/** Under the skill's own time limit, so that a saved meal does not end as unknown. */
const WAIT_MS = 25_000;

/** Asks the model for what a saved meal lacks, and saves that. If it cannot, it gives the cause. */
export async function estimate(book: Book, meal: Meal): Promise<string | undefined> {
  const { ctx, log, say } = book;
  const wanted = NUTRIENTS.filter((each) => (meal.given[each] ?? meal.estimated[each]) === undefined);
  if (wanted.length === 0) return undefined;
  try {
    const asking = ctx.ai.run("estimate", { meal: meal.text, known: meal.given });
    const answer = await unlessAborted(asking, AbortSignal.timeout(WAIT_MS));
    const figures = objectOf(parseJson(/\{[^{}]*\}/.exec(String(answer.text))?.[0] ?? ""));
    const estimated: Figures = {};
    for (const nutrient of wanted) {
      const value = figures[nutrient];
      if (typeof value === "number" && value >= 0 && value <= MOST[nutrient]) estimated[nutrient] = Math.round(value);
    }
    if (Object.keys(estimated).length === 0)
      return say("the model gave no usable figure", "모델이 쓸 만한 값을 주지 않음");
    await log.change(meal.id, (row) => {
      // It may have been corrected in the meantime.
      const now = entryOf(row);
      if (now?.kind !== "meal" || now.text !== meal.text) return row;
      return rowOf({ ...now, estimated: { ...now.estimated, ...estimated } }, now.time, say);
    });
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/\n.*/s, "");
  }
}
