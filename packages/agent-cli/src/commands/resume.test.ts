import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, watch } from "node:fs";
import { dirname } from "node:path";
import { sessionsFolder, textOf } from "@haru/agent-sdk";
import { createScratch, finished, runHaru, SAMPLE_MODELS, spawnHaru, startModelServer } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";

const MODELS = Object.values(SAMPLE_MODELS).map(({ provider, id }) => `${provider}/${id}`);
const ROUNDS = 4;
const FLAGS = ["-p", "--permission-mode", "bypassPermissions"];

const linesOf = (path) => (existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : []);
const pathOf = (scratch, id) => `${sessionsFolder(scratch.path("~/.haru"), scratch.project)}/${id}.jsonl`;

function roundOf(index) {
  const mark = (name) => ({ name: "Bash", input: { command: `echo ${name}${index} >> ran; echo ${name}${index}` } });
  const read = { name: "Read", input: { file_path: `note${index}` } };
  return { reasoning: "Thinking.", text: `Round ${index}.`, calls: [read, mark("a"), mark("b")] };
}

const kills = await fc.sample(fc.integer({ min: 6, max: 50 }), { seed: 11, numRuns: 8, unbiased: true });

test.each(kills.map((lines, index) => [lines, index]))(
  "killed once %i entries are saved, a session loses nothing, repeats nothing and resumes on every provider",
  async (lines, index) => {
    using scratch = createScratch(Object.fromEntries(Array.from({ length: ROUNDS }, (_, n) => [`note${n}`, "text"])));
    const id = randomUUID();
    const path = pathOf(scratch, id);
    const models = MODELS.map((_, turn) => MODELS[(index + turn) % MODELS.length]);

    // The run never ends by itself: its last request is left hanging, and is where the kill lands at the latest.
    await using first = await startModelServer((_, round) => {
      if (round < ROUNDS) return roundOf(round);
      haru.kill("SIGKILL");
      return { after: new Promise(() => {}) };
    });
    mkdirSync(dirname(path), { recursive: true });
    const haru = spawnHaru(scratch, [...FLAGS, "--session-id", id, "--model", models[0], "go"], { env: first.env });
    const watcher = watch(dirname(path), () => {
      if (linesOf(path).length >= lines) haru.kill("SIGKILL");
    });
    haru.stdin.end();
    await finished(haru);
    watcher.close();
    expect(haru.signalCode).toBe("SIGKILL");
    const saved = linesOf(path);
    const savedOf = (type) => saved.map((line) => JSON.parse(line)).filter((entry) => entry.type === type);
    const ranBeforeKill = linesOf(scratch.path("ran"));

    // What the world saw must be on record: every round before the last request, and the reply behind every effect.
    expect(savedOf("result").length).toBeGreaterThanOrEqual((first.requests.length - 1) * 3);
    for (const mark of ranBeforeKill) expect(JSON.stringify(savedOf("reply"))).toContain(`echo ${mark} >> ran`);

    await using later = await startModelServer(() => ({ text: "Back." }));
    for (const model of models) {
      const run = await runHaru(scratch, [...FLAGS, "--resume", id, "--model", model, "and now?"], { env: later.env });
      expect(run).toMatchObject({ code: 0, stdout: "Back.\n" });
      for (const { message } of savedOf("reply")) expect(later.requests.at(-1).text).toContain(textOf(message));
    }

    expect([first.violations, later.violations]).toEqual([[], []]);
    expect(linesOf(path).slice(0, saved.length)).toEqual(saved);
    const entries = linesOf(path).map((line) => JSON.parse(line));
    const blocks = entries.flatMap((entry) => (entry.type === "reply" ? entry.message.content : []));
    const results = entries.filter(({ type }) => type === "result").map(({ message }) => message);
    expect(results.map(({ callId }) => callId).sort()).toEqual(
      blocks.flatMap((block) => (block.type === "tool_call" ? block.id : [])).sort(),
    );
    for (const result of results.slice(savedOf("result").length))
      expect(textOf(result)).toContain("outcome is unknown");

    // A command that was under way at the kill may still finish.
    const ran = linesOf(scratch.path("ran"));
    expect([...new Set(ran)]).toEqual(ran);
    expect(ran.length - ranBeforeKill.length).toBeLessThanOrEqual(1);
  },
);

test.each(MODELS)(
  "a resumed request on %s begins with the one before, though the project has changed",
  async (model) => {
    using scratch = createScratch({ "AGENTS.md": "Be brief.", note0: "text" });
    await using server = await startModelServer([roundOf(0), { text: "One." }, { text: "Two." }]);
    await runHaru(scratch, [...FLAGS, "--model", model, "first"], { env: server.env });
    scratch.write({ "AGENTS.md": "Be thorough.", "untracked.txt": "new" });
    const resumed = await runHaru(scratch, ["-p", "--continue", "second"], { env: server.env });
    expect([resumed.stdout, server.violations]).toEqual(["Two.\n", []]);

    const text = (value) => JSON.stringify(value, (key, item) => (key === "cache_control" ? undefined : item));
    const [before, after] = server.requests.slice(1).map(({ body }) => ({
      prefix: JSON.stringify([
        body.system ?? body.instructions ?? body.systemInstruction ?? body.messages[0],
        body.tools,
      ]),
      history: text(body.messages ?? body.input ?? body.contents),
    }));
    expect(before.prefix).toContain(scratch.project);
    expect(after.prefix).toBe(before.prefix);
    expect(after.history.slice(0, before.history.length - 1)).toBe(before.history.slice(0, -1));
  },
);
