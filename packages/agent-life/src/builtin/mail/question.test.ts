import { expect, test } from "vitest";
import { Question } from "./question.ts";

const asking = () => new Question(["a", "b"].map((key) => ({ message: { key, envelope: {} }, text: "" })));

test.each([
  ["A REPLY\r\nB NONE\r\n", "reply", "none"],
  ["Here you are:\n```\n- **B**: none.\n- `A` - Reply\n```", "reply", "none"],
  ['{\n"A": "NONE",\n"B": "REPLY"\n}', "none", "reply"],
  ["A NONE", "none", "unclear"],
  ["A UNSURE\nB NONE?", "unclear", "unclear"],
  ["A REPLY\nB NONE\nA NONE", "unclear", "none"],
  ["A NONE B REPLY", "unclear", "unclear"],
  ["A not NONE\nB NONE 아님", "unclear", "unclear"],
  ["A0 NONE\n0B NONE", "unclear", "unclear"],
  ["A REPLY\n2 NONE\nAll others: NONE", "reply", "unclear"],
])("the answer %j gives %s and %s", (answer, first, second) => {
  const question = asking();
  const [a, b] = question.mails.map(({ id }) => id);
  const text = answer.replace(/(?<![A-Z])[AB](?![A-Za-z])/g, (letter) => (letter === "A" ? a : b));
  expect(Object.fromEntries(question.verdictsIn(text))).toEqual({ a: first, b: second });
});

test("the ids of one request mean nothing in another", () => {
  expect(asking().verdictsIn(`${asking().mails[0].id} NONE`)).toBeUndefined();
});
