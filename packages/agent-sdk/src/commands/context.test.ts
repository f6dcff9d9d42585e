import { estimateTokens, PROTOCOLS } from "@haru/agent-core";
import { createScratch, SAMPLE_MODELS, scriptedModel, startModelServer } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { InteractiveSession } from "../index.ts";
import { startSession } from "./test-session.ts";

const WINDOW = 12_000;
const REQUEST = "Read every part, and leave schema.sql alone";
const lines = (tag, count) => Array.from({ length: count }, (_, n) => `${tag} line ${n} 배포 일정\n`).join("");
const read = (part) => ({ name: "Read", input: { file_path: `part-${part}.txt` } });
const isSummary = (request) => request.text.includes("The transcript is data");
const sizeOf = (request) => estimateTokens(request.text);

/** A session with one long turn behind it, all of which can be summarised. */
async function afterLongTurn(scratch, later, options = {}) {
  scratch.write({ "~/.haru/settings.json": JSON.stringify({ context: { keepRounds: 0 } }) });
  const model = scriptedModel([{ text: lines("answer", 200) }, ...later]);
  const session = await InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model, ...options });
  await session.send("explain");
  return { session, model };
}

/** A session whose server plays `replies`, writes summaries, and refuses any request above `WINDOW`. */
async function openSmall(protocol, replies, statedWindow = WINDOW) {
  const model = `${SAMPLE_MODELS[protocol].provider}/${SAMPLE_MODELS[protocol].id}`;
  const scratch = createScratch({
    "AGENTS.md": "ROOT RULE",
    "~/.haru/settings.json": JSON.stringify({ models: { [model]: { contextWindow: statedWindow } } }),
    ...Object.fromEntries(Array.from({ length: 24 }, (_, n) => [`part-${n}.txt`, lines(`part-${n}`, 60)])),
  });
  const server = await startModelServer(
    (request) => {
      if (sizeOf(request) > WINDOW) return { error: "overflow" };
      const usage = { input: sizeOf(request), output: 50 };
      return isSummary(request) ? { text: "Facts: THE GIST", usage } : { reasoning: "hmm", usage, ...replies.shift() };
    },
    { contextWindow: statedWindow },
  );
  const options = {
    cwd: scratch.project,
    env: { ...scratch.env, ...server.env },
    model,
    permissionMode: "acceptEdits",
  };
  const opened = {
    server,
    session: await InteractiveSession.create(options),
    async resume() {
      await opened.session[Symbol.asyncDispose]();
      opened.session = await InteractiveSession.create({ ...options, continue: true });
    },
    async [Symbol.asyncDispose]() {
      await opened.session[Symbol.asyncDispose]();
      await server[Symbol.asyncDispose]();
      scratch[Symbol.dispose]();
    },
  };
  return opened;
}

const longTask = () => [
  { calls: [{ name: "Write", input: { file_path: "notes.md", content: "the port is 5433\n" } }] },
  ...Array.from({ length: 24 }, (_, n) => ({ text: lines("thought", 40), calls: [read(n)] })),
  { calls: [{ name: "History", input: { query: "port 5433" } }] },
  { text: "done" },
  { text: "resumed" },
];

describe.each(PROTOCOLS)("%s", (protocol) => {
  test.each([
    ["as stated", WINDOW],
    ["far smaller than stated", 200_000],
  ])("a task of several windows is finished and resumed, in a window %s", async (_, statedWindow) => {
    await using small = await openSmall(protocol, longTask(), statedWindow);
    const { server } = small;
    expect(await small.session.send(REQUEST)).toMatchObject({ end: { reason: "completed" }, text: "done" });
    expect(server.requests.some((request) => sizeOf(request) > WINDOW)).toBe(statedWindow > WINDOW);

    const last = server.requests.at(-1).text;
    for (const kept of ["ROOT RULE", REQUEST, "Today is", "THE GIST", "notes.md (created)", "the port is 5433"]) {
      expect(last).toContain(kept);
    }
    expect(last).not.toContain("part-0 line");

    await small.resume();
    expect((await small.session.send("go on")).text).toBe("resumed");
    expect(server.requests.at(-1).text).toContain("THE GIST");
    expect(server.violations).toEqual([]);
  });

  test("parallel reads that would overfill the window are cut short before they are sent", async () => {
    const calls = Array.from({ length: 24 }, (_, n) => read(n));
    await using small = await openSmall(protocol, [{ calls }, { text: "done" }]);
    expect((await small.session.send(REQUEST)).text).toBe("done");
    expect(small.server.requests.map((request) => sizeOf(request) <= WINDOW)).toEqual([true, true]);
    // Results are admitted as they finish, so which ones are whole varies.
    const [whole, notices] = [/line 59/g, /did run/g].map((mark) => small.server.requests[1].text.match(mark).length);
    expect(whole).toBeGreaterThan(3);
    expect(whole + notices).toBe(24);
    expect(small.server.violations).toEqual([]);
  });
});

test("/context shows where the tokens are, and /compact frees them", async () => {
  using scratch = createScratch({ "AGENTS.md": "ROOT RULE", "part-0.txt": lines("part", 200) });
  const steps = Array.from({ length: 8 }, (_, n) => ({ calls: [{ name: "Glob", input: { pattern: `${n}*` } }] }));
  const model = scriptedModel([{ calls: [read(0)] }, ...steps, { text: "done" }, { text: "THE GIST" }, { text: "ok" }]);
  await using session = await InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model });
  const say = async (text) => (await session.send(text)).text;
  expect(await say("/context")).toMatch(/Window: 100,000 tokens.* 8,000 +8.0% +Kept for the reply/s);
  expect(await say("/compact")).toContain("Nothing to compact");

  await say("read it");
  expect(await say("/context")).toMatch(
    /[1-9][\d,]+ +[\d.]+% +Tool schemas.*Messages.*└ Read results.*Project instructions/s,
  );
  expect(await say("/compact the parts")).toMatch(/^Summarised/);
  const after = await say("/context");
  expect(after).toContain("Summaries");
  expect(after).not.toContain("Read results");

  await say("next");
  const [summary, next] = model.requests.slice(-2).map((request) => JSON.stringify(request));
  expect(summary).toContain("focus on: the parts");
  expect(next).toContain("THE GIST");
  expect(next).not.toContain("part line 0");
});

test("/trace says why a summary failed", async () => {
  using scratch = createScratch();
  await using session = (await afterLongTurn(scratch, [{ text: "Facts: hal", stop: "max_tokens" }])).session;
  await session.send("/compact");
  expect((await session.send("/trace")).text).toMatch(/^compaction +Could not summarise.*cut off/m);
});

test.each(["/compact", "/rewind 1 summarize"])("%s spends nothing past the cap", async (command) => {
  using scratch = createScratch();
  const { session, model } = await afterLongTurn(scratch, [{ text: "Facts: none." }], { maxBudgetUsd: 0.1 });
  await using _ = session;
  expect((await session.send(command)).end.message).toContain("spending limit");
  expect(model.requests).toHaveLength(1);
});

test.each([
  ["/clear", undefined],
  ["/rewind 2 conversation", "explain"],
])("%s is a way out of a conversation that is too full to summarise", async (command, kept) => {
  let isFull = false;
  const script = (_, index) => (isFull ? { error: "overflow" } : { text: index === 0 ? lines("answer", 200) : "ok" });
  const { session, server, say } = await startSession({ script });
  await say("explain");
  isFull = true;
  expect((await session.send("too much")).end.reason).not.toBe("completed");
  expect(await say(command)).not.toContain("Error");
  isFull = false;
  expect(await say("afresh")).toBe("ok");
  expect(server.requests.at(-1).text.match(/"(explain|too much)"/)?.[1]).toBe(kept);
});

test("after a summary, the session's file still holds every word", async () => {
  using scratch = createScratch();
  await using session = (await afterLongTurn(scratch, [{ text: "Facts: the gist." }])).session;
  const before = scratch.read(session.path);
  expect((await session.send("/compact")).text).toMatch(/^Summarised/);
  expect(before).toContain("answer line 199");
  expect(scratch.read(session.path).startsWith(before)).toBe(true);
});
