import { errorResult, NO_USAGE, textBlock } from "@haru/agent-sdk";
import { expect, test } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { PLAIN_TEXT } from "../markdown/markdown.ts";
import { createTheme } from "../theme.ts";
import { itemView } from "./item-view.ts";
import { replay } from "./replay.ts";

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
});

test("plans, the user's own commands, compactions and summaries are drawn again", () => {
  const plan = { type: "tool_call", id: "1", name: "ExitPlanMode", input: { plan: "First this." } };
  const own = { type: "tool_call", id: "own-1", name: "Bash", input: { command: "ls" } };
  const result = (call, text, details) => ({
    message: { ...errorResult(call, text).message, isError: false },
    details,
  });
  const end = { type: "turn_end", end: { reason: "completed" } };
  const planned = reply(plan);
  planned.message.usage = { ...NO_USAGE, input: 5, output: 7 };
  const entries = [
    prompt("!ls"),
    { type: "invocation", call: own, subject: "ls", ...result(own, "a.ts", { type: "command", exitCode: 0 }) },
    end,
    { type: "compaction", trigger: "manual", tokensBefore: 900, tokensAfter: 100, summary: {} },
    prompt("plan it"),
    planned,
    { type: "result", ...result(plan, "Go on.", { type: "summary", text: "Approved" }) },
    end,
  ];
  const canvas = { width: 80, theme: createTheme({ NO_COLOR: "1" }), say: ENGLISH };
  const lines = replay(entries, "/").flatMap((item) => itemView(item, PLAIN_TEXT, canvas));
  expect(lines.filter(Boolean)).toEqual([
    "! ls",
    "  └ a.ts",
    "Summarised the earlier conversation: about 900 tokens are now 100.",
    "❯ plan it",
    "● Plan",
    "First this.",
    "  └ Approved",
    "◇ 5 in, 7 out",
  ]);
});

test("an undo is drawn again, and its files are not counted in the next turn", () => {
  const changes = [{ path: "/a.ts", before: { kind: "file" }, after: null }];
  const entries = [
    { type: "rewind", changes, undone: [] },
    prompt("thanks"),
    reply(textBlock("Welcome.")),
    { type: "turn_end", end: { reason: "completed" } },
  ];
  const items = replay(entries, "/");
  expect(items[0].text).toContain("Files were restored");
  expect(JSON.stringify(items)).not.toContain("a.ts");
});

test("a long conversation is replayed whole", () => {
  const entries = Array.from({ length: 5_000 }, (_, index) => [prompt(`q${index}`), reply(textBlock(`a${index}`))]);
  const items = replay(entries.flat(), "/");
  expect([items.length, items[0].text, items.at(-1).text]).toEqual([10_000, "q0", "a4999"]);
});
