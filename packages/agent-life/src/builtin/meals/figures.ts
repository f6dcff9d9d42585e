import type { Say } from "../../locale.ts";
import type { Unit } from "./config.ts";

export interface Figures {
  kcal?: number;
  protein?: number;
}

export interface Weight {
  amount: number;
  unit: Unit;
}

export const NUTRIENTS = ["kcal", "protein"] as const;
export const MOST = { kcal: 20_000, protein: 1000 };

const KG_PER_LB = 0.45359237;
const [LEAST_KG, MOST_KG] = [20, 400];
const NUMBER = String.raw`(?<![\d.~–-]|\d[, ])(\d{1,2}[, ]\d{3}|\d+(?:[.,]\d{1,2})?)`;
const GRAMS = "(?:grams?|g|그램)(?![a-z])";
const FORMS = {
  kcal: new RegExp(`${NUMBER} ?(?:(?:kcals?|calories|cals?)(?![a-z])|(?:킬로)?칼로리|㎉)`, "gi"),
  // In "30 g protein powder" and "chicken 200 g protein 46 g", the first figure is a portion.
  protein: new RegExp(
    `${NUMBER} ?${GRAMS} ?(?:of )?(?:protein|단백질)(?! ?(?:powder|bar|shake|파우더|바|보충제|쉐이크|셰이크)|:? ?\\d+ ?${GRAMS})|(?:protein|단백질):? ?${NUMBER} ?${GRAMS}(?! (?!and|with)[a-z])`,
    "gi",
  ),
};
const BETWEEN_DISHES = /[,;](?!\d)|[+&]|\b(?:and|with|plus|then)\b|그리고|(?:랑|하고|와|과) /i;
const IS_A_RATE =
  /(?:cal|칼로리) ?\d+ ?(?:개|줄|인분|조각|잔|그릇|봉지)|\b(?:each|per|apiece|half)\b|(?:개|인분|g|그램)당|씩|짜리|절반|[x×] ?\d|\/ ?100/i;
const MARK = "\0";
const FILLER = String.raw`(?:[\s,;:()[\]/·–-]|\b(?:and|with|about|total)\b|(?<!\S)[약총](?!\S))*`;
const TAIL = new RegExp(`(?![)\\]])${FILLER}(?:${MARK}${FILLER})+\\.?$`, "i");

/** The figures that the words give for the whole meal, and the words without those that merely follow it. */
export function readMeal(typed: string): Figures & { text: string } {
  const marked = typed.replace(FORMS.kcal, MARK).replace(FORMS.protein, MARK);
  const food = marked.replace(TAIL, "");
  const dishes = food.split(BETWEEN_DISHES).filter((dish) => dish.replaceAll(MARK, "").trim()).length;
  const figures: Figures = {};
  let isWhole = !food.includes(MARK);
  for (const nutrient of NUTRIENTS) {
    const found = [...typed.matchAll(FORMS[nutrient])].map(([, before, after]) => numberOf(before ?? after ?? ""));
    const parts = typed.split(BETWEEN_DISHES).filter((part) => part.search(FORMS[nutrient]) >= 0).length;
    const isTotal = found.length === 1 && !food.includes(MARK);
    const isItemised = found.length === dishes && parts === dishes && !/\([^)]*\0[^)]*\)?.*\0|\0.*\(.*\0/.test(marked);
    if (found.length === 0) continue;
    if (!IS_A_RATE.test(typed) && (isTotal || isItemised)) figures[nutrient] = found.reduce((sum, each) => sum + each);
    else isWhole = false;
  }
  return { ...figures, text: isWhole ? food : typed };
}

export function unitOf(word: string): Unit | undefined {
  if (/^(?:kgs?|kilo(?:gram)?s?|[킬키]로(?:그램)?)$/i.test(word)) return "kg";
  return /^(?:lbs?|pounds?|파운드)$/i.test(word) ? "lb" : undefined;
}

export function readWeight(typed: string, usual: Unit, say: Say): Weight {
  const [, number, word] = /^(\d+(?:[.,]\d{1,2})?) ?(\p{L}*)\.?$/u.exec(typed.normalize("NFKC")) ?? [];
  const unit = word ? unitOf(word) : usual;
  const weight = number && unit ? { amount: numberOf(number), unit } : undefined;
  if (weight && inUnit(weight, "kg") >= LEAST_KG && inUnit(weight, "kg") <= MOST_KG) return weight;
  throw new Error(
    say(
      `Give a weight from ${LEAST_KG} to ${MOST_KG} kg, such as 70.5 kg or 155 lb, not "${typed}".`,
      `"${typed}": 몸무게는 70.5kg, 155lb처럼 ${LEAST_KG}~${MOST_KG}kg 사이로 적어 주세요.`,
    ),
  );
}

export function inUnit({ amount, unit }: Weight, wanted: Unit): number {
  return unit === wanted ? amount : wanted === "kg" ? amount * KG_PER_LB : amount / KG_PER_LB;
}

function numberOf(text: string): number {
  return Number(text.replace(/[, ](?=\d{3})/, "").replace(",", "."));
}
