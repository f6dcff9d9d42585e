import { once } from "node:events";
import { createScratch, scriptedModel } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import { life } from "../life.ts";
import { openSession } from "./test-session.ts";
import { sampleSkills } from "./test-skills.ts";

const REPOSITORY = { ".git/HEAD": "ref: refs/heads/main\n" };
const HINTED = "will I need an umbrella later";
const open = (scratch, steps = [], options = {}) => openSession(scratch, scriptedModel(steps), options);
const sent = (request) => JSON.stringify(request.messages);

async function* stalls(signal) {
  if (!signal.aborted) await once(signal, "abort");
  yield { type: "error", error: { kind: "aborted", message: "Stopped." } };
}

/** Answers the multiple choice with the number of the option that begins with these words. */
function picks(words, requests) {
  return async function* () {
    const [, text] = new RegExp(`(\\d+)\\. ${words}`).exec(sent(requests().at(-1)));
    const usage = { input: 50, cacheRead: 0, cacheWrite: 0, output: 1, costUsd: 0.01 };
    yield {
      type: "reply",
      message: { role: "assistant", model: "test/scripted", content: [{ type: "text", text }], stop: "end", usage },
    };
  };
}

describe("a rule", () => {
  test("runs its skill with no request, after approval, and the model hears of it later", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ text: "Yes." }]);
    expect((await haru.send("Weather in  São Paulo!")).text).toBe('ran with {"region":"São Paulo"}');
    expect(haru.model.requests).toEqual([]);
    expect(haru.approvals.map(({ subject }) => subject)).toEqual(["weather"]);
    expect(await haru.route()).toMatch(/^rule: weather/);

    await haru.send("Is that warm?");
    expect(sent(haru.model.requests[0])).toContain("ran with");
    expect(await haru.route()).toBe("default");
  });

  test("is no approval", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [], { approve: undefined });
    expect((await haru.send("text Mina: hello")).receipts).toMatchObject([{ status: "denied" }]);
  });

  test("that two skills share is left to the model", async () => {
    using scratch = createScratch(sampleSkills({ forecast: { invocation: { phrases: ["Weather"] } } }));
    await using haru = await open(scratch, [{ text: "Which?" }]);
    expect((await haru.send("weather")).text).toBe("Which?");
    expect(await haru.route()).toBe("default: it fits forecast and weather");
  });

  test("does not take a message with an image, or a queued one", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [{ text: "A cloud." }]);
    haru.session.queue("weather in Oslo");
    const image = { type: "image", mediaType: "image/png", data: "AAAA" };
    await haru.session.send([{ type: "text", text: "weather in Rome" }, image]);
    expect(haru.approvals).toEqual([]);
    expect(sent(haru.model.requests[0])).toMatch(/in Rome.*in Oslo/);
  });

  test("that would never end is skipped, with a warning", async () => {
    using scratch = createScratch(sampleSkills({ slow: { invocation: { patterns: [".*.*.*.*.*.*.*[xy]"] } } }));
    await using haru = await open(scratch, [{ text: "Hello." }]);
    expect((await haru.send("a".repeat(900))).text).toBe("Hello.");
    expect(haru.notices).toEqual([expect.stringContaining("of the skill slow was skipped")]);
  });
});

describe("a hint", () => {
  test("goes to the small model, whose choice reaches the loop as a note, and is paid for", async () => {
    using scratch = createScratch(sampleSkills());
    const call = { name: "RunSkill", input: { id: "weather", args: { region: "Seoul" } } };
    const steps = [picks("The skill weather", () => haru.model.requests), { calls: [call] }, { text: "No." }];
    await using haru = await open(scratch, steps);
    const result = await haru.send(HINTED);
    expect(haru.model.requests[0]).toMatchObject({ tools: [], messages: [{}] });
    expect(sent(haru.model.requests[1])).toContain("seems meant for the program skill");
    expect(result).toMatchObject({ text: "No.", receipts: [], usage: { costUsd: 0.51 } });
    expect(await haru.route()).toBe("model: weather");
  });

  test.each([
    ["The skill send", {}, "No skill or tool saved, sent or changed anything."],
    ["Another action", {}, "No skill or tool saved, sent or changed anything."],
    ["Another action", { settings: '{"language":"ko"}' }, "아무것도 저장하거나 보내거나 바꾸지 않았습니다."],
    ["Not an action", {}, undefined],
  ])("judged as %s %j, with no call made, leaves the receipt %s", async (option, options, text) => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [picks(option, () => haru.model.requests), { text: "Sent!" }], options);
    const { receipts } = await haru.send("drop Mina a text about dinner");
    expect(receipts).toMatchObject(text ? [{ status: "none", text }] : []);
  });

  test.each([
    ["The skill todo:", [{ status: "none", title: "Nothing was done" }]],
    ["The skill todo-list", []],
  ])("judged as %s, with only the list read, leaves %j", async (option, receipts) => {
    using scratch = createScratch();
    const list = { calls: [{ name: "RunSkill", input: { id: "todo-list" } }] };
    await using haru = await open(scratch, [picks(option, () => haru.model.requests), list, { text: "Added." }]);
    expect((await haru.send("I need milk on that to-do thing")).receipts).toMatchObject(receipts);
  });

  test("names the tools that did act", async () => {
    using scratch = createScratch({ ...sampleSkills(), "a.txt": "" });
    const calls = [
      { name: "Read", input: { file_path: "a.txt" } },
      { name: "Write", input: { file_path: "b.txt", content: "hi" } },
    ];
    const steps = [picks("Another action", () => haru.model.requests), { calls }, { text: "Done." }];
    await using haru = await open(scratch, steps);
    const { receipts } = await haru.send("put the text in a file");
    expect(receipts).toMatchObject([{ status: "none", text: "Any change was made by these tools: Write." }]);
  });

  test.each([
    [{ text: "I would say 1 or 2" }, "not one of the options"],
    [{ text: "99" }, "not one of the options"],
    [{ text: "1", stop: "max_tokens" }, "cut off"],
    [
      async function* () {
        yield { type: "error", error: { kind: "server", message: "Overloaded." } };
      },
      "Overloaded.",
    ],
    [stalls, "no answer in 2.5 s"],
  ])("falls back to the loop: failure %#", async (step, cause) => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [step, { text: "Perhaps." }]);
    expect(await haru.send(HINTED)).toMatchObject({ text: "Perhaps.", end: { reason: "completed" }, receipts: [] });
    expect(haru.notices).toEqual([]);
    expect(await haru.route()).toMatch(new RegExp(`^default: .*${cause}`));
  });

  test("costs no request once the budget is spent", async () => {
    using scratch = createScratch(sampleSkills());
    // As a hook or a background agent may, between the turn's own check and routing.
    const spender = {
      async intercept(_, { timeline }) {
        const usage = { input: 1, cacheRead: 0, cacheWrite: 0, output: 1, costUsd: 1 };
        timeline.append({ type: "spend", purpose: "hook", model: "test/scripted", usage });
        return [];
      },
    };
    const extensions = [() => spender, life({ channel: "terminal", memory: false })];
    await using haru = await open(scratch, [{ text: "Perhaps." }], { maxBudgetUsd: 1, extensions });
    await haru.send(HINTED);
    expect(haru.model.requests.filter(({ tools }) => tools.length === 0)).toEqual([]);
    expect(await haru.route()).toMatch(/^default: .*no budget is left/);
  });

  test("is stopped by an interrupt", async () => {
    using scratch = createScratch(sampleSkills());
    await using haru = await open(scratch, [stalls]);
    const turn = haru.send(HINTED);
    await vi.waitFor(() => expect(haru.model.requests).toHaveLength(1), 10_000);
    haru.session.interrupt();
    expect((await turn).end).toEqual({ reason: "interrupted" });
    expect(haru.model.requests).toHaveLength(1);
  });

  test.each([
    ["in a repository", REPOSITORY, HINTED],
    ["inside another word", {}, "when is the next train"],
  ])("costs no request %s", async (_, files, text) => {
    using scratch = createScratch({ ...sampleSkills(), ...files });
    await using haru = await open(scratch, [{ text: "Perhaps." }]);
    expect((await haru.send(text)).text).toBe("Perhaps.");
    expect(haru.model.requests).toHaveLength(1);
  });
});
