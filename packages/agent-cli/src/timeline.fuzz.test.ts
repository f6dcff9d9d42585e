import { globSync } from "node:fs";
import { ConfigError, InteractiveSession } from "@haru/agent-sdk";
import { createScratch, ENGINE_ERROR, FUZZ_TIMEOUT, fuzz, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { replay } from "./tui/transcript/replay.ts";

const MODELS = ["sonnet", "openai/gpt-6.2-sol", "google/gemini-4-hydrogen", "local/qwen3"];
const calls = [
  { name: "Read", input: { file_path: "a.txt" } },
  { name: "Edit", input: { file_path: "a.txt", old_string: "a", new_string: "a 값" } },
  { name: "Bash", input: { command: "ln -sf a.txt link; mkdir -p d; echo done" } },
  { name: "TodoWrite", input: { todos: [{ content: "Test", activeForm: "Testing", status: "pending" }] } },
];
const words = [
  ...'{}[]",:\\\n\0',
  "session",
  "prompt",
  "reply",
  "result",
  "rewind",
  "compaction",
  "text",
  "tool_call",
  "link",
];

test("a damaged session is refused, or can be shown, looked into and gone on with", {
  timeout: FUZZ_TIMEOUT,
}, async () => {
  using scratch = createScratch({ "a.txt": "a\n", "~/.haru/settings.json": '{ "context": { "keepRounds": 2 } }' });
  let isRecording = true;
  await using server = await startModelServer((request, index) => ({
    text: "Facts: done.",
    reasoning: "Hm.",
    calls: isRecording && index % 2 === 0 && request.body.tools ? calls : undefined,
  }));
  const env = { ...scratch.env, ...server.env, HARU_LLM_BACKEND: "http" };
  const options = { cwd: scratch.project, env, permissionMode: "bypassPermissions" };
  const original = await InteractiveSession.create({ ...options, name: "real" });
  for (const model of MODELS) for (const input of [`/model ${model}`, "Go on. ".repeat(90)]) await original.send(input);
  const samples = [];
  const [path] = globSync(scratch.path("~/.haru/sessions/*/*.jsonl"));
  samples.push(scratch.read(path));
  for (const input of ["/rewind 4 both", "/compact"]) await original.send(input);
  samples.push(scratch.read(path));
  await original.close();
  expect(/"type":"changes".*"type":"rewind".*"type":"compaction"/s.test(samples[1])).toBe(true);
  isRecording = false;

  const read = async (text, dice) => {
    scratch.write({ [path]: text });
    const session = await InteractiveSession.create({ ...options, resume: original.id, model: dice.pick(MODELS) });
    try {
      replay(session.entries, scratch.project);
      // A rewind is only previewed, since a damaged path could lead out of the project.
      for (const input of ["/cost", "/context", "/trace", "/rewind 1", "Go on"]) {
        expect(`${input} ${JSON.stringify((await session.send(input)).end)}`).not.toMatch(ENGINE_ERROR);
      }
    } finally {
      server.requests.length = 0;
      await session.close();
    }
  };
  const isRefusal = (error) => error instanceof ConfigError;
  expect(await fuzz({ samples, words, runs: 10, isJson: true, isRefusal, read })).toBeGreaterThan(5);
});
