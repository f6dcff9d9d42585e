import { existsSync } from "node:fs";
import { createScratch, scriptedModel } from "@haru/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { withQuietSession } from "../session/quiet-session.ts";
import { runSkill } from "../session/run-skill.ts";
import { openSession } from "./test-session.ts";
import { sampleSkills } from "./test-skills.ts";

const ANSWERS = "~/.haru/memory/answers.md";
const calling = (id, args = {}, more = false) => ({ name: "RunSkill", input: { id, args, more } });
const open = (scratch, steps = [], options = {}) => openSession(scratch, scriptedModel(steps), options);
const sent = (request) => JSON.stringify(request.messages);

afterEach(() => vi.useRealTimers());

describe("a question", () => {
  test("is asked for each missing input, again for an unfit answer, and outlives a restart", async () => {
    using scratch = createScratch(sampleSkills());
    const first = await open(scratch);
    expect((await first.send("log my weight")).text).toBe("weight needs this: Your weight in kg (a number, ≥ 20)");
    expect((await first.send("150 lbs")).text).toMatch(/^That answer does not fit.*\nweight needs/);
    expect((await first.send("68.5 kg")).text).toBe("When? (Morning / Evening)");
    await first.session.close();

    await using second = await open(scratch, [], { resume: first.session.id });
    expect((await second.send("evening")).text).toBe('ran with {"kg":68.5,"when":"Evening"}');
    expect(await second.route()).toBe("rule: weight, resumed");
    expect([...first.model.requests, ...second.model.requests, ...first.approvals]).toEqual([]);
    expect(second.approvals).toHaveLength(1);
    const questions = second.session.entries.filter(({ kind }) => kind === "question");
    expect(questions.at(-1).data).toMatchObject({ request: "log my weight", tier: "rule", args: { kg: 68.5 } });
    expect(existsSync(scratch.path(ANSWERS))).toBe(false);
  });

  test("takes an answer that holds a hint without routing it, and the side effect still needs approval", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch);
    await haru.send("/send to=Mina");
    const { receipts } = await haru.send("bring an umbrella");
    expect(receipts).toMatchObject([{ status: "done", text: 'ran with {"to":"Mina","body":"bring an umbrella"}' }]);
    expect(haru.approvals).toHaveLength(1);
    expect(haru.model.requests).toEqual([]);
  });

  test("keeps the approval of /id for a skill with no side effect", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [], { approve: undefined });
    await haru.send("/weather");
    expect((await haru.send("Busan")).text).toBe('ran with {"region":"Busan"}');
  });

  test("lets the model finish a request that had more to it, and is not asked twice", async () => {
    using scratch = createScratch(sampleSkills());
    const again = { calls: [calling("weight", { kg: 71 })] };
    await using haru = await open(scratch, [
      { calls: [calling("weight", { kg: 70 }, true)] },
      again,
      { text: "Both." },
    ]);
    expect((await haru.send("I was 70, then 71")).text).toBe("When? (Morning / Evening)");
    expect((await haru.send("morning")).text).toBe("Both.");
    expect(haru.approvals.map(({ call }) => call.input.args)).toEqual([
      { kg: 70, when: "Morning" },
      { kg: 71, when: "Morning" },
    ]);
  });

  test("is the only one, though a reply makes two calls", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ calls: [calling("weather"), calling("weight")] }]);
    expect((await haru.send("do my morning things")).text).toBe("Where do you live?");
  });

  test.each(["cancel", "취소"])("is dropped by %s", async (word) => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ text: "A city." }]);
    await haru.send("weather");
    expect((await haru.send(word)).receipts).toMatchObject([{ status: "none", text: "Cancelled. It did not run." }]);
    expect((await haru.send("Busan")).text).toBe("A city.");
  });

  test.each([
    ["what is 2 + 2?", "Four."],
    ["weight 70", "When? (Morning / Evening)"],
    ["/weight kg=70 when=Morning", 'ran with {"kg":70,"when":"Morning"}'],
    ["/weight kg=70", "When? (Morning / Evening)"],
  ])("gives way to %j, and says so", async (text, reply) => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ text: "Four." }]);
    await haru.send("weather");
    expect((await haru.send(text)).text).toBe(reply);
    expect(haru.notices).toEqual(["Dropped the question from weather, which did not run."]);
    expect(existsSync(scratch.path(ANSWERS))).toBe(false);
  });

  test("outlasts a command that starts no turn", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch);
    for (const text of ["weather", "/trace", "/remember I like tea"]) await haru.send(text);
    expect((await haru.send("Busan")).text).toBe('ran with {"region":"Busan"}');
  });

  test.each(["that", "방금 말한 거"])("does not save the pointer %j as its answer", async (text) => {
    using scratch = createScratch();
    await using haru = await open(scratch, [{ text: "Which part?" }]);
    await haru.send("add a memo");
    expect(await haru.send(text)).toMatchObject({ text: "Which part?", receipts: [] });
  });

  test("is given up after three answers that do not fit", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ text: "Let me help." }]);
    for (const text of ["log my weight", "heavy", "lots"]) await haru.send(text);
    expect((await haru.send("plenty")).text).toBe("Let me help.");
  });

  test("expires", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ text: "A film?" }]);
    await haru.send("weather");
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 7 * 3600_000 });
    expect((await haru.send("Casablanca")).text).toBe("A film?");
    expect(haru.notices).toEqual([expect.stringContaining("has expired")]);
    expect(sent(haru.model.requests[0])).toContain("Where do you live?");
  });

  test("is taken back by a rewind", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ text: "A city." }]);
    await haru.send("weather");
    await haru.send("/rewind 1 conversation");
    expect((await haru.send("Busan")).text).toBe("A city.");
  });

  test("from inside another skill does not take the next message", async () => {
    const outer = 'export const run = async (ctx) => ({ summary: (await ctx.skills.run("weather")).status });';
    using scratch = createScratch({ ...sampleSkills({ outer: {} }), "~/.haru/skills/outer/main.ts": outer });
    await using haru = await open(scratch, [{ text: "A city." }]);
    expect((await haru.send("/outer")).text).toBe("error");
    expect((await haru.send("Busan")).text).toBe("A city.");
  });
});

describe("a lasting answer", () => {
  test("is kept word for word, and fills the model's call in a repository's session", async () => {
    using scratch = createScratch(sampleSkills());
    await using first = await open(scratch);
    await first.send("오늘 날씨");
    await first.send("서울  마포구");
    expect(scratch.read(ANSWERS)).toContain("`weather.region`: 서울  마포구\n");
    expect(scratch.read(ANSWERS)).toContain(`session ${first.session.id}`);

    scratch.write({ ".git/HEAD": "ref: refs/heads/main\n" });
    await using second = await open(scratch, [{ calls: [calling("weather")] }, { text: "Dry." }]);
    expect((await second.send("is it wet outside")).text).toBe("Dry.");
    expect(second.approvals[0].call.input.args).toEqual({ region: "서울  마포구" });
    expect(sent(second.model.requests[0])).toContain("weather.region");
    expect(sent(second.model.requests[0])).not.toContain("마포구");
  });

  test("yields to a value that is given, and is asked for again once deleted", async () => {
    using scratch = createScratch({ ...sampleSkills(), [ANSWERS]: "- `weather.region`: Jeju\n" });
    await using haru = await open(scratch);
    expect((await haru.send("weather in Oslo")).text).toContain("Oslo");
    expect((await haru.send("weather")).text).toContain("Jeju");
    scratch.write({ [ANSWERS]: "" });
    expect((await haru.send("weather")).text).toBe("Where do you live?");
  });
});

describe("a subcommand", () => {
  const run = ({ project, env }, id, ask) =>
    withQuietSession(
      { cwd: project, env },
      (life, agent, signal) => runSkill(life, agent, { id, args: {}, approval: "given" }, signal),
      { ask },
    );

  test("asks at once", async () => {
    using scratch = createScratch(sampleSkills());
    const answers = ["heavy", "70kg", "MORNING"];
    const { summary } = await run(scratch, "weight", async () => [answers.shift()]);
    expect(summary).toBe('ran with {"kg":70,"when":"Morning"}');
  });

  test("with nobody to ask names all that is missing", async () => {
    using scratch = createScratch(sampleSkills());
    expect(await run(scratch, "weight")).toMatchObject({
      status: "error",
      summary: expect.stringContaining("kg, when"),
    });
  });
});
