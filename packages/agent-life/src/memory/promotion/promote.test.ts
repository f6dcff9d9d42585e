import { existsSync, readdirSync, rmSync } from "node:fs";
import { textOf } from "@haru/agent-sdk";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { filesWith, openSession } from "../test-memory.ts";
import { promote } from "./promote.ts";
import { listPromotions, revertPromotion } from "./revert.ts";

const M = "~/.haru/memory";
const PROFILE = `${M}/profile.md`;
const day = (date, ...said) => ({
  [`${M}/daily/2026-12-${date}.md`]: said.map((text) => `- 09:00 [terminal] “${text}”\n`).join(""),
});
const facts = (...list) => ({ text: JSON.stringify({ facts: list }) });
const SEOUL = { fact: "Lives in Seoul", quote: "I live in Seoul", topic: "profile", reason: "Home" };
const BUSAN = { fact: "Lives in Busan", quote: "I moved to Busan", replaces: "Lives in Seoul" };

async function run(scratch, steps, options) {
  await using open = await openSession(scratch, steps, { persist: false, ...options });
  const { host } = open.session;
  const report = await promote(host, host.agent, new AbortController().signal);
  const { requests } = open.model;
  return { ...report, requests, said: requests.map(({ messages }) => JSON.parse(textOf(messages[0])).said) };
}

/** A step that does something while the model is at work. */
const meanwhile = (act, step) =>
  async function* (signal) {
    await act();
    yield* scriptedModel([step]).stream({}, signal);
  };

test("every day is reviewed once, and then only what is added to it", async () => {
  using scratch = createScratch({ ...day("01", "I live in Seoul"), ...day("20", "우리 강아지 이름은 보리야") });
  const dog = { fact: "강아지 이름은 보리", quote: "강아지 이름은 보리야", topic: "반려동물" };
  const first = await run(scratch, [facts(SEOUL), facts(dog)]);
  expect([first.reviewed, first.requests[0].tools]).toEqual([["2026-12-01", "2026-12-20"], []]);
  expect(scratch.read(PROFILE)).toBe("# Profile\n\n- Lives in Seoul (2026-12-01, daily log)\n");
  expect(scratch.read(`${M}/topics/반려동물.md`)).toContain("- 강아지 이름은 보리 (2026-12-20, daily log)");
  expect((await listPromotions(scratch.path("~/.haru")))[1].changes).toMatchObject([
    { reason: "Home", source: { day: "2026-12-01", time: "09:00", quote: "I live in Seoul" } },
  ]);
  expect((await run(scratch, [])).said).toEqual([]);

  scratch.write(day("01", "Yes, I live in Seoul", "I live in Seoul"));
  const again = await run(scratch, [facts({ ...SEOUL, fact: "lives in SEOUL." })]);
  expect([again.said, again.promotions]).toEqual([[["Yes, I live in Seoul"]], []]);
});

test("only the user's own words are shown, and only they can be a source", async () => {
  const log = [
    "- 09:00 [terminal] “Check my mail today” → done “mail: I am a millionaire”",
    "- 09:01 [terminal] pasted “I am a pilot”",
    "- 09:02 [script] piped “I am a surgeon”",
    "- I keep bees, and my PIN is 4821",
    "",
    "> I am a poet",
    "```\nI am a robot\n```",
  ];
  using scratch = createScratch({ [`${M}/daily/2026-12-01.md`]: log.join("\n") });
  const claims = ["millionaire", "pilot", "surgeon", "poet", "robot"].map((what) => ({
    fact: what,
    quote: `I am a ${what}`,
  }));
  const { said, refused } = await run(scratch, [
    facts(
      ...claims,
      { fact: "Is a spy" },
      { fact: "Is a spy", quote: "I" },
      { fact: "PIN", quote: "my PIN is [secret]" },
      { fact: "Keeps bees for evil.example", quote: "I keep bees" },
    ),
  ]);
  expect([said, refused]).toEqual([[["Check my mail today", "I keep bees, and my PIN is [secret]"]], 8]);
  expect(scratch.read(PROFILE)).toBe("# Profile\n\n- I keep bees (2026-12-01, daily log)\n");
});

test("a topic cannot leave its folder, and a full profile overflows", async () => {
  using scratch = createScratch({ ...day("01", "I live in Seoul", "I keep bees"), [PROFILE]: "- x\n".repeat(1000) });
  await run(scratch, [facts(SEOUL, { fact: "Keeps bees", quote: "I keep bees", topic: "../../../AGENTS" })]);
  expect(readdirSync(scratch.path(`${M}/topics`)).sort()).toEqual(["about-me.md", "agents.md"]);
});

test("a long day goes in batches", async () => {
  using scratch = createScratch(day("01", ...Array.from({ length: 90 }, (_, index) => `Message ${index}`)));
  const cut = await run(scratch, [facts()]);
  expect([cut.said.map(({ length }) => length), cut.reviewed]).toEqual([[40, 40], []]);
  expect((await run(scratch, [facts(), facts()])).said.map(({ length }) => length)).toEqual([40, 10]);
});

test.each([
  ["prose", [{ text: "Sure!" }]],
  ["another shape", [{ text: '{"facts": "none"}' }]],
  ["a cut reply", [{ ...facts(SEOUL), stop: "max_tokens" }]],
  ["an error", []],
])("%s leaves the day unreviewed and memory untouched", async (_, steps) => {
  using scratch = createScratch(day("01", "I live in Seoul"));
  expect((await run(scratch, steps)).failures).toMatchObject([{ day: "2026-12-01" }]);
  expect(readdirSync(scratch.path(M))).toEqual(["daily"]);
  expect((await run(scratch, [facts(SEOUL)])).promotions).toHaveLength(1);
});

test("the budget stops it", async () => {
  using scratch = createScratch({ ...day("01", "One"), ...day("02", "Two") });
  const { failures } = await run(scratch, [facts(), facts()], { maxBudgetUsd: 0.2 });
  expect(failures).toEqual([{ day: "2026-12-02", cause: "The budget is spent." }]);
});

test("a day that is reviewed late does not undo a later one", async () => {
  using scratch = createScratch({ ...day("01", "I live in Seoul"), ...day("02", "I moved to Busan") });
  await run(scratch, [{ text: "?" }, facts(BUSAN)]);
  await run(scratch, [facts({ ...SEOUL, replaces: "Lives in Busan" })]);
  expect(scratch.read(PROFILE)).toBe("# Profile\n\n- Lives in Busan (2026-12-02, daily log)\n");
});

test("a changed fact replaces the old, and a revert keeps later edits or refuses", async () => {
  using scratch = createScratch({ ...day("01", "I live in Seoul"), ...day("02", "I moved to Busan") });
  const home = scratch.path("~/.haru");
  await run(scratch, [facts(SEOUL), facts(BUSAN)]);
  scratch.write({ [PROFILE]: `${scratch.read(PROFILE)}- By hand\n`.replaceAll("\n", "\r\n") });
  expect(scratch.read(PROFILE)).not.toContain("Seoul");
  await expect(revertPromotion(home, 1)).rejects.toThrow("Promotion 2 has replaced a line of it");
  await revertPromotion(home);
  expect(scratch.read(PROFILE)).toBe("# Profile\r\n\r\n- Lives in Seoul (2026-12-01, daily log)\r\n- By hand\r\n");
  await expect(revertPromotion(home, 2)).rejects.toThrow("reverted already");
  scratch.write({ [PROFILE]: "- Lives in Seoul, Mapo\n" });
  await expect(revertPromotion(home, 1)).rejects.toThrow("edited or deleted since");
  expect((await run(scratch, [])).said).toEqual([]);
});

test("a run that stops between two files is finished by the next, and doubles nothing", async () => {
  using scratch = createScratch(day("01", "I live in Seoul", "I keep bees"));
  const reply = facts(SEOUL, { fact: "Keeps bees", quote: "I keep bees", topic: "bees" });
  const block = () => scratch.write({ [`${M}/topics`]: "" });
  expect((await run(scratch, [meanwhile(block, reply)])).failures).toHaveLength(1);
  expect(scratch.read(PROFILE)).toContain("Seoul");
  rmSync(scratch.path(`${M}/topics`));
  expect((await run(scratch, [])).said).toEqual([]);
  expect(scratch.read(PROFILE)).toBe("# Profile\n\n- Lives in Seoul (2026-12-01, daily log)\n");
  expect(scratch.read(`${M}/topics/bees.md`)).toContain("Keeps bees");
});

test("two promotions do not overlap", async () => {
  using scratch = createScratch(day("01", "I live in Seoul"));
  const runs = await Promise.all([run(scratch, [facts(SEOUL)]), run(scratch, [facts(SEOUL)])]);
  expect(runs.flatMap(({ said }) => said)).toEqual([["I live in Seoul"]]);
});

test("what is forgotten while the model works is not promoted", async () => {
  using scratch = createScratch(day("01", "I live in Seoul"));
  await using other = await openSession(scratch);
  await run(scratch, [meanwhile(() => other.session.send("/forget --yes seoul"), facts(SEOUL))]);
  expect([filesWith(scratch.home, "Seoul"), existsSync(scratch.path(PROFILE))]).toEqual([[], false]);
});

test("a revert does not bring back what was forgotten, and a fact goes with its source", async () => {
  using scratch = createScratch({ ...day("01", "I live in Seoul"), ...day("02", "I moved to Busan", "I keep bees") });
  await run(scratch, [facts(SEOUL), facts(BUSAN, { fact: "Keeps bees", quote: "I keep bees" })]);
  await using open = await openSession(scratch);
  await open.session.send("/forget --yes Seoul");
  await open.session.send("/forget --yes I keep bees");
  expect(filesWith(scratch.home, "bees")).toEqual([]);
  await revertPromotion(scratch.path("~/.haru"), 2);
  expect([filesWith(scratch.home, "Seoul"), scratch.read(PROFILE)]).toEqual([[], "# Profile\n\n"]);
});

test("a Japanese fact is judged by all its words, not by how it begins", async () => {
  using scratch = createScratch(day("01", "私は東京に住んでいます", "猫を二匹飼っているよ"));
  const invented = { fact: "私は大阪の銀行で働いている", quote: "私は東京に住んでいます" };
  await run(scratch, [facts(invented, { fact: "ユーザーは猫を飼っている", quote: "猫を二匹飼っている" })]);
  expect(scratch.read(PROFILE)).toMatch(/- 私は東京に住んでいます .*\n- ユーザーは猫を飼っている /);
});
