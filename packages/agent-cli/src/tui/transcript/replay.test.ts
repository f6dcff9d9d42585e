import { errorResult, NO_USAGE, textBlock } from "@haru/agent-sdk";
import { expect, test } from "vitest";
import { promptsOf, replay } from "./replay.ts";

const prompt = (text) => ({ type: "prompt", message: { role: "user", source: "user", content: [textBlock(text)] } });
const reply = (...content) => ({
  type: "reply",
  message: { role: "assistant", content, model: "a/b", stop: "end", usage: NO_USAGE },
});

test("a stored turn is drawn with its calls and its ending, without what haru told the model", () => {
  const call = { type: "tool_call", id: "1", name: "Read", input: { file_path: "/project/src/a.ts" } };
  const entries = [
    { ...prompt("The date is today."), type: "context" },
    prompt("look\x1b[2J"),
    reply(textBlock("Reading."), call),
    { type: "result", ...errorResult(call, "No such file.") },
    { type: "turn_end", end: { reason: "interrupted" } },
  ];
  expect(replay(entries, "/project").map((item) => item.text ?? item.subject)).toEqual([
    "look",
    "Reading.",
    "src/a.ts",
    "Interrupted.",
  ]);
  expect(promptsOf(entries)).toEqual(["look"]);
});

test("only the recent part is drawn, but every prompt can be recalled", () => {
  const entries = Array.from({ length: 50 }, (_, index) => [prompt(`q${index}`), reply(textBlock(`a${index}`))]).flat();
  const texts = replay(entries, "/").map((item) => item.text);
  expect([texts.length, texts[0], texts[1], texts.at(-1)]).toEqual([
    21,
    "… 80 earlier messages not shown",
    "q40",
    "a49",
  ]);
  expect(promptsOf(entries)).toHaveLength(50);
});
