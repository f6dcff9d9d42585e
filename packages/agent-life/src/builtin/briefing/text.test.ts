import { expect, test } from "vitest";
import { briefingText } from "./text.ts";

const sectionsOf = (...steps) =>
  briefingText(
    { now: () => "2027-01-08T00:00:00Z" },
    { args: { steps, lines: 2 }, sources: { locale: "en", timezone: "UTC" } },
  )
    .summary.split("\n\n")
    .slice(1);
const numbered = (word) => [1, 2, 3, 4].map((n) => `${word} ${n}`).join("\n");

test("a busy account hides neither another one nor its own failure", () => {
  const summary = `[work]\n${numbered("w")}\nThe connection was lost.\n\n[home]\nh 1`;
  const data = { accounts: [{ account: "work", failure: "The connection was lost." }, { account: "home" }] };
  expect(sectionsOf({ skill: "mail-needs-reply", status: "ok", summary, data })).toEqual([
    "📨 Mail to answer\n[work]\nw 1\nw 2\n… the rest: /mail-needs-reply\n[home]\nh 1",
    "⚠️ Could not be read\nMail to answer: work: The connection was lost.",
  ]);
});

test("no event is cut, and no control character is kept", () => {
  const summary = `\x1b[2J${numbered("event")}`;
  const [section] = sectionsOf({ skill: "calendar", status: "ok", summary });
  expect(section).toContain(numbered("event"));
  expect(section).not.toContain("\x1b");
});
