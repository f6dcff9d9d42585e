import { describe, expect, test } from "vitest";
import { diary } from "./samples/diary.ts";
import { grade, listOf, percentOf } from "./samples/grade.ts";
import { SAMPLES } from "./samples/prompts.ts";
import { createStore } from "./test-store.ts";

function expectGood({ byWords, unrelated, returned, misses }, precision) {
  const why = misses.filter((miss) => !miss.startsWith("byMeaning")).join("\n");
  expect(percentOf(byWords), why).toBeGreaterThanOrEqual(90);
  expect(percentOf(unrelated), why).toBeGreaterThanOrEqual(85);
  expect(percentOf(returned), why).toBeGreaterThanOrEqual(precision);
}

describe.each(Object.entries(SAMPLES))("recall in %s", (_, sample) => {
  const memories = Object.values(sample.memories);

  test("from 3 items", async () => {
    using store = createStore({});
    let next = 0;
    const grades = await grade(sample, (prompt, needed) => {
      const three = new Set(needed);
      while (three.size < 3) three.add(memories[next++ % memories.length]);
      store.write({ "facts.md": listOf([...three]) });
      return store.index.recall(prompt, store.scope);
    });
    expectGood(grades, 90);
  });

  test("from all of the sample", async () => {
    using store = createStore({ "facts.md": listOf(memories) });
    expectGood(await grade(sample, (prompt) => store.index.recall(prompt, store.scope)), 85);
  });
});

test("recall from 50,000 items", { timeout: 120_000 }, async () => {
  using store = createStore({ "diary.md": Object.values(diary(3600)).join("\n") });
  for (const sample of Object.values(SAMPLES)) {
    store.write({ "facts.md": listOf(Object.values(sample.memories)) });
    expectGood(await grade(sample, (prompt) => store.index.recall(prompt, store.scope)), 60);
  }
});

test.each(["영어", "사랑", "올해", "역할"])(
  "%s is a noun, though it ends as a verb or a particle does",
  async (noun) => {
    using store = createStore({ "a.md": listOf([`${noun}에 대한 메모`, "다른 메모"]) });
    expect(await store.index.recall(`${noun} 어땠지?`, store.scope)).toMatchObject([{ line: 1 }]);
  },
);

test("recall gives five at most, and the same text once", async () => {
  using store = createStore({ "a.md": listOf([..."1234567777"].map((n) => `Orchid ${n}`)) });
  const texts = (await store.index.recall("orchid", store.scope)).map(({ text }) => text);
  expect(new Set(texts).size).toBe(5);
  expect(texts).toHaveLength(5);
});
