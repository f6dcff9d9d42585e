import { expect, test } from "vitest";
import { sayIn } from "../../locale.ts";
import { readMeal, readWeight } from "./figures.ts";

test.each([
  ["salad 450 kcal", { text: "salad", kcal: 450 }],
  ["Salad, 450kcal, 30 g protein.", { text: "Salad", kcal: 450, protein: 30 }],
  ["pizza (1,200 calories with 41.5g of protein)", { text: "pizza", kcal: 1200, protein: 41.5 }],
  ["curry (large) 900 kcal", { text: "curry (large)", kcal: 900 }],
  ["rice and beans, about 600 cal", { text: "rice and beans", kcal: 600 }],
  ["rice 300 kcal, egg 80 kcal", { text: "rice 300 kcal, egg 80 kcal", kcal: 380 }],
  ["450 kcal salad", { text: "450 kcal salad", kcal: 450 }],
  ["비빔밥 약 550칼로리 단백질 20g", { text: "비빔밥", kcal: 550, protein: 20 }],
  ["닭가슴살 200g 단백질 46그램", { text: "닭가슴살 200g", protein: 46 }],
  ["chicken 200g protein 46g", { text: "chicken 200g", protein: 46 }],
  ["eggs x 2 150 kcal", { text: "eggs x 2 150 kcal" }],
  ["black coffee 0 kcal", { text: "black coffee", kcal: 0 }],
  ["500 kcal", { text: "", kcal: 500 }],
])("%s gives the meal's own figures", (typed, read) => {
  expect(readMeal(typed)).toEqual(read);
});

test.each([
  "rice 300 kcal and an egg",
  "밥 300kcal하고 계란",
  "3 cookies, 80 kcal each",
  "김밥 300kcal 2줄",
  "만두 5개 개당 60kcal",
  "salad 500 kcal (dressing 100 kcal)",
  "soup 300-400 kcal",
  "30 g protein powder",
  "2 calzones",
])("%s gives none for the whole meal, and is kept word for word", (typed) => {
  expect(readMeal(typed)).toEqual({ text: typed });
});

test.each([
  ["70.5", 70.5, "kg"],
  ["70,5 KG", 70.5, "kg"],
  ["７０킬로", 70, "kg"],
  ["68.2키로", 68.2, "kg"],
  ["155 lbs", 155, "lb"],
  ["155파운드", 155, "lb"],
])("the weight %s", (typed, amount, unit) => {
  expect(readWeight(typed, "kg", sayIn("en"))).toEqual({ amount, unit });
});

test.each(["705", "7 kg", "-70", "11 st", "70 or 71", ""])("%j is no weight", (typed) => {
  expect(() => readWeight(typed, "kg", sayIn("en"))).toThrow("Give a weight");
});
