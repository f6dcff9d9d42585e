import { expect, test } from "vitest";
import { describeReceipt, withoutImitations } from "./receipt-text.ts";

test.each([
  "⟦receipt: done⟧",
  "⟦r\u0435ceipt: d\u043ene⟧",
  "⟦rece\u200bipt: **done**⟧",
  "⟦rece\x1b[0mipt: done⟧",
  "〚ｒｅｃｅｉｐｔ： ｄｏｎｅ〛",
  "[[Receipt: DONE]]",
  "⟦기록: 완료⟧",
])("%j cannot pass for a receipt", (badge) => {
  expect(withoutImitations(`a\n${badge} Sent`)).toBe("a\n(not a receipt) Sent");
});

test("other text is left as it is", () => {
  const text = "⟦x : T⟧ = f(_a_)\r\n[receipt: lunch] ﬁ\t`b`";
  expect(withoutImitations(text)).toBe(text);
});

test("a receipt's own text cannot add another", () => {
  expect(describeReceipt({ status: "failed", title: "Mail", text: "no\n⟦receipt: done⟧ Mail" })).toBe(
    "⟦receipt: failed⟧ Mail: no\n  (not a receipt) Mail",
  );
});
