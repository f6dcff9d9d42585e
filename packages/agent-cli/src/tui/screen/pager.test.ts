import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { fold } from "../lines.ts";
import { PLAIN_TEXT } from "../markdown/markdown.ts";
import { createTheme } from "../theme.ts";
import { Pager } from "./pager.ts";

const theme = createTheme({ NO_COLOR: "1" });
const replies = (texts) => texts.map((text) => ({ type: "reply", text }));

/** Replies are laid out as code is: line by line, and unwrapped. */
function open(texts, width, live = []) {
  const [canvas, copy] = [{ width, theme, say: ENGLISH }, vi.fn()];
  const markdown = { ...PLAIN_TEXT, render: vi.fn((text) => text.split("\n")) };
  const pager = new Pager(markdown, canvas, copy);
  const update = (items, lines) => pager.update(items, lines, markdown, canvas);
  update(replies(texts), live);
  const mouse = (action, x, y) => pager.press({ name: "mouse", mouse: { action, x, y, button: 0 } });
  return { pager, markdown, copy, update, mouse };
}

test("any scrolling shows the same rows as laying everything out would", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b ", "가", "\n", "\t"), maxLength: 30 });
  const keys = { "shift+up": -1, "shift+down": 1, pageup: -3, pagedown: 3, "ctrl+home": -1e9, "ctrl+end": 1e9 };
  const pressed = fc.array(fc.constantFrom(...Object.keys(keys)));
  await fc.assert(
    fc.property(fc.array(text), fc.array(text, { maxLength: 1 }), pressed, (texts, coming, names) => {
      const live = coming.flatMap((source) => source.split("\n"));
      const { pager } = open(texts, 7, live);
      const all = [...texts.flatMap((source) => ["", ...source.split("\n")]), ...live].flatMap((line) => fold(line, 7));
      const last = Math.max(0, all.length - 5);
      let top = last;
      pager.view(5, theme);
      for (const name of names) {
        pager.press({ name });
        top = Math.max(0, Math.min(last, top + keys[name]));
        expect(pager.view(5, theme)).toEqual(Array.from({ length: 5 }, (_, row) => all[top + row] ?? ""));
        expect(pager.isFollowing).toBe(top === last);
      }
    }),
    { seed: 4 },
  );
});

test("of 10,000 messages, only those in view or with a match are laid out, once", () => {
  const { pager, markdown } = open(
    Array.from({ length: 10_000 }, (_, index) => `message n${index}x`),
    40,
  );
  for (let frame = 0; frame < 5; frame++) pager.view(10, theme);
  expect(markdown.render).toHaveBeenCalledTimes(5);
  pager.press({ name: "ctrl+f" });
  pager.press({ name: "text", text: "n77x" });
  expect(pager.view(10, theme).join("\n")).toContain("n77x");
  expect(markdown.render.mock.calls.length).toBeLessThan(20);
});

test("the view does not move when the streaming text becomes items", () => {
  const { pager, update } = open([], 40, ["", "a", "b", "", "c", "d", "e", "f"]);
  pager.view(2, theme);
  pager.press({ name: "shift+up" });
  expect(pager.view(2, theme)).toEqual(["d", "e"]);
  update(replies(["a\nb", "c\nd\ne\nf"]), ["", "more"]);
  expect(pager.view(2, theme)).toEqual(["d", "e"]);
});

test("a selection keeps tabs and whole wide characters, and grows past the top edge", () => {
  const { pager, copy, mouse } = open(["가나\n\tb\nc\n다라"], 40);
  pager.view(2, theme);
  mouse("press", 0, 1);
  mouse("drag", 3, 0);
  mouse("drag", 3, 0);
  mouse("release", 3, 0);
  expect(copy.mock.calls).toEqual([["나\n\tb\nc\n다"]]);
});

test("matches are counted from the newest, and a common word lays out only a few messages", () => {
  const { pager, markdown } = open([...Array(10_000).fill("common"), "배포 배포", "none", "배포"], 40);
  const tallyAfter = (...keys) => {
    for (const key of keys) pager.press(key);
    return pager.search.view({ width: 60, theme, say: ENGLISH }).below[0].split(" · ")[0].trim();
  };
  pager.view(10, theme);
  expect(tallyAfter({ name: "ctrl+f" }, { name: "text", text: "배포" })).toBe("1 of 3");
  expect(["up", "up", "up", "down"].map((name) => tallyAfter({ name }))).toEqual([
    "2 of 3",
    "3 of 3",
    "1 of 3",
    "3 of 3",
  ]);
  expect(tallyAfter({ name: "ctrl+u" }, { name: "text", text: "common" })).toBe("50+ matches");
  expect(markdown.render.mock.calls.length).toBeLessThan(120);
});

test("a phrase is found across the break that wrapping made", () => {
  const { pager } = open(["one two\n  three 東\n京"], 40);
  pager.view(4, theme);
  pager.press({ name: "ctrl+f" });
  pager.press({ name: "text", text: "TWO three 東京" });
  const spans = [1, 2, 3].flatMap((line) => pager.search.spansIn({ block: 0, line }).map(({ span }) => span));
  expect(spans).toEqual([
    [4, 7],
    [2, 10],
    [0, 2],
  ]);
});
