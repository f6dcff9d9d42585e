import { appendFileSync } from "node:fs";
import { createScratch, runHaru } from "@haru/testkit";
import { expect, test } from "vitest";

const NOTE = "~/.haru/memory/topics/work.md";
const search = (scratch, ...args) => runHaru(scratch, ["memory", "search", ...args]);

test("--json is an array of hits, best first, and the next search sees an edit", async () => {
  using scratch = createScratch({ [NOTE]: "# 일\n\n- 회의는 화요일\n- 점심\n- 예산 회의가 길었다\n" });
  const hits = JSON.parse((await search(scratch, "예산", "회의를", "--json")).stdout);
  expect(hits).toEqual([
    { path: scratch.path(NOTE), line: 5, text: "예산 회의가 길었다", score: expect.any(Number) },
    { path: scratch.path(NOTE), line: 3, text: "회의는 화요일", score: expect.any(Number) },
  ]);
  expect(JSON.parse((await search(scratch, "예산 회의를", "--limit", "1", "--json")).stdout)).toEqual([hits[0]]);
  scratch.write({ [NOTE]: "- 점심\n" });
  expect(await search(scratch, "회의", "--json")).toEqual({ code: 0, stdout: "[]\n", stderr: "" });
  expect(await search(scratch, "회의")).toEqual({ code: 0, stdout: "", stderr: "Nothing in memory matches.\n" });
});

test("a terminal gets nothing that it would act on", async () => {
  const text = "fig \x1b]0;title\x07\x1b[2J\u202epie\nsecond \x9b";
  using scratch = createScratch({ [NOTE]: text });
  expect((await search(scratch, "fig")).stdout).toBe(`${scratch.path(NOTE)}:1\n  fig pie\n  second \n`);
  const { stdout } = await search(scratch, "fig", "--json");
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout)[0].text).toBe(text);
});

test.each(["0", "-1", "1.5", "many"])("--limit %s is refused", async (limit) => {
  using scratch = createScratch();
  const { code, stderr } = await search(scratch, "fig", "--limit", limit);
  expect(code).toBe(2);
  expect(stderr).toContain("whole number");
});

test("several processes build, repair and update one index at once", { timeout: 60_000 }, async () => {
  const days = Array.from({ length: 200 }, (_, n) => [`~/.haru/memory/daily/${n}.md`, "- walked\n".repeat(20)]);
  using scratch = createScratch({ ...Object.fromEntries(days), [NOTE]: "" });
  for (const round of [1, 2, 3]) {
    if (round === 2) scratch.write({ "~/.haru/index/memory.db": "junk".repeat(2000) });
    appendFileSync(scratch.path(NOTE), "- fig\n");
    for (const result of await Promise.all([1, 2, 3, 4].map(() => search(scratch, "fig", "--json")))) {
      expect(result).toMatchObject({ code: 0, stderr: "" });
      expect(JSON.parse(result.stdout)).toHaveLength(round);
    }
  }
});
