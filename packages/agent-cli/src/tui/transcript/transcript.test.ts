import { errorResult, NO_USAGE, textBlock } from "@haru/agent-sdk";
import { describe, expect, test } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { PLAIN_TEXT } from "../markdown/markdown.ts";
import { createTheme } from "../theme.ts";
import { itemView } from "./item-view.ts";
import { EMPTY_TRANSCRIPT, reduceTranscript } from "./transcript.ts";

const canvas = { width: 40, theme: createTheme({ NO_COLOR: "1" }), say: ENGLISH };
const reduce = (...actions) => actions.reduce((state, action) => reduceTranscript(state, action, 0), EMPTY_TRANSCRIPT);
const shown = (...actions) => reduce(...actions).items.flatMap((item) => itemView(item, PLAIN_TEXT, canvas));

const expanded = (...actions) =>
  reduce(...actions).items.flatMap((item) => itemView(item, PLAIN_TEXT, { ...canvas, isExpanded: true }));
const added = (item) => ({ type: "add", item });
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);

const delta = (text) => ({ type: "text_delta", text });
const reply = (...content) => ({
  type: "reply",
  message: { role: "assistant", content, model: "a/b", stop: "end", usage: NO_USAGE },
});
const retry = { type: "retry", attempt: 1, maxAttempts: 3, delayMs: 10, error: { kind: "network", message: "Cut." } };
const call = (name, id = "1") => ({ type: "tool_call", id, name, input: {} });
const ended = (name, subject, text, details, isError = false) => {
  const { message } = errorResult(call(name), text);
  return { type: "tool_end", call: call(name), subject, result: { message: { ...message, isError }, details } };
};
const proposed = (name, subject, preview, always) => ({
  type: "add",
  item: { type: "proposal", request: { call: call(name), subject, preview, always, reason: "", isPlainEdit: false } },
});

describe("replies", () => {
  test("the finished reply replaces its deltas, with its reasoning folded", () => {
    const reasoning = { type: "reasoning", text: `**Plan**\n\n${"think ".repeat(50)}` };
    expect(shown(delta("Hel"), reply(reasoning, textBlock("Hello")))).toEqual([
      "",
      "∴ Plan think think think think think th…",
      "",
      "Hello",
    ]);
  });

  test("text that was moved to the scrollback is not printed again", () => {
    const actions = [
      delta("one\n\ntw"),
      { type: "settle", text: "one\n\n" },
      delta("o"),
      reply(textBlock("one\n\ntwo")),
    ];
    expect(reduce(...actions).items.map((item) => item.text)).toEqual(["one\n\n", "two"]);
  });

  test("a retry voids the streamed text, and says so if some was already printed", () => {
    expect(reduce(delta("wrong"), retry)).toMatchObject({ items: [], stream: { text: "" }, retry: { event: retry } });
    const settle = { type: "settle", text: "wrong" };
    expect(shown(delta("wrong"), settle, retry).join(" ")).toContain("broke off and was discarded");
    expect(reduce(delta("wrong"), retry, settle, delta("right"))).toMatchObject({ items: [], retry: undefined });
  });

  test("a turn that ends early keeps what was shown and says why", () => {
    expect(shown(delta("half"), { type: "turn_end", end: { reason: "interrupted" } })).toEqual([
      "",
      "half",
      "",
      "Interrupted.",
    ]);
  });
});

test("a command's output is not Markdown, and its tables wrap within the last column", () => {
  const text = "/undo    Take back the last prompt's file changes\n  **a**";
  expect(shown({ type: "add", item: { type: "output", text } })).toEqual([
    "",
    "/undo    Take back the last prompt's",
    "         file changes",
    "  **a**",
  ]);
});

describe("tools", () => {
  const hunks = [
    { oldStart: 9, oldLines: 2, newStart: 9, newLines: 3, lines: [" same", "-old", "+new", "+more"] },
    { oldStart: 30, oldLines: 1, newStart: 31, newLines: 0, lines: ["-gone"] },
  ];
  const diff = { type: "diff", path: "a.ts", created: false, hunks };
  const rows = ["     9   same", "    10 - old", "    10 + new", "    11 + more", "     ⋮", "    30 - gone"];

  test("output goes to its own call, and only its end is kept", () => {
    const start = (id) => ({ type: "tool_start", call: call("Bash", id), subject: id });
    const { running } = reduce(start("1"), start("2"), {
      type: "tool_output",
      callId: "2",
      text: `${"x".repeat(1e5)}!`,
    });
    expect(running.map((tool) => [tool.output.length, tool.output.at(-1)])).toEqual([
      [0, undefined],
      [4000, "!"],
    ]);
  });

  test("an edit shows its numbered diff once, whether or not it was approved", () => {
    const done = ended("Edit", "a.ts", "ok", diff);
    expect(shown(done)).toEqual(["", "● Edit a.ts", "  └ Changed +2 -2", ...rows]);
    expect(shown(proposed("Edit", "a.ts", diff), done)).toEqual(["", "● Edit a.ts", ...rows, "  └ Changed +2 -2"]);
  });

  test("an approved call that fails is marked as failed", () => {
    const failed = ended("Bash", "make", "Exit code 2", { type: "command", exitCode: 2 }, true);
    expect(shown(proposed("Bash", "make"), failed)).toEqual(["", "✗ Bash make", "  └ Exit code 2"]);
  });

  test("a job is said to have started, without the words meant for the model", () => {
    const action = ended("Bash", "serve", "Read it with TaskOutput.", { type: "command", exitCode: null, jobId: "j" });
    action.call.input = { run_in_background: true };
    expect(shown(action).at(-1)).toBe("  └ Started in the background");
  });

  test("a brief result shares the line of its call, if it fits", () => {
    const read = (path) => shown(ended("Read", path, "x", { type: "summary", text: "15 lines" })).slice(1);
    expect(read("a.ts")).toEqual(["● Read a.ts · 15 lines"]);
    expect(read("a".repeat(30))).toEqual([`● Read ${"a".repeat(30)}`, "  └ 15 lines"]);
  });

  test("a change that differs from the approved one is shown too", () => {
    const approved = proposed("Edit", "a.ts", { ...diff, hunks: [] });
    expect(shown(approved, ended("Edit", "a.ts", "ok", diff))).toEqual(expect.arrayContaining(rows));
  });

  test("a failed command shows the end of its output and how it ended", () => {
    const output = "Exit code 2\n1\n2\n3\n4\n5\n6\n7\n10%\r\x1b[31m100%\r\n";
    const lines = shown(ended("Bash", "make", output, { type: "command", command: "make", exitCode: 2 }, true));
    expect(lines.map((line) => line.trim()).join("|")).toBe(
      "|✗ Bash make|│ … 3 more lines · ctrl+o expands|│ 4|│ 5|│ 6|│ 7|│ 100%|└ Exit code 2",
    );
  });

  test("rules too long for the dialog are printed whole with the proposal", () => {
    const rules = ["a", "b", "c", "d\u200b"].map((name) => `Bash(${name})`);
    expect(
      shown(proposed("Bash", "a", undefined, rules))
        .slice(-4)
        .join(""),
    ).toBe("    Bash(a)    Bash(b)    Bash(c)    Bash(d<U+200B>)");
  });

  test("a proposal is whole, and spells out what would be invisible", () => {
    const command = `rm a\r\x1b[2Kls\u202e\u200b 👩‍👩‍👧 ❤️\n${"x".repeat(200)}`;
    const text = shown(proposed("Bash", command)).map((line) => line.slice(2));
    expect(text.join("")).toBe(`Bash rm a<U+000D><U+001B>[2Kls<U+202E><U+200B> 👩‍👩‍👧 ❤️${"x".repeat(200)}`);
  });
});

test("a delta leaves the finished items as they are", () => {
  const state = reduce(added({ type: "prompt", text: "a" }));
  const actions = [delta("a"), { type: "reasoning_delta", text: "b" }, { type: "tool_output", callId: "1", text: "c" }];
  for (const action of actions) expect(reduceTranscript(state, action, 0).items).toBe(state.items);
});

test.each([
  ["reasoning", reply({ type: "reasoning", text: numbered(50).join("\n") })],
  ["a paste", added({ type: "prompt", text: numbered(50).join("\n") })],
  ["a command's output", ended("Bash", "make", numbered(50).join("\n"), { type: "command", exitCode: 0 })],
  ["a file", ended("Read", "a", numbered(50).join("\n"), { type: "summary", text: "50 lines" })],
  ["a server's answer", ended("mcp__a__b", "", numbered(50).join("\n"))],
  ["an error", ended("Read", "a", numbered(50).join("\n"), undefined, true)],
])("%s is folded, and whole when expanded", (_, action) => {
  expect(shown(action).length).toBeLessThan(12);
  expect(
    expanded(action)
      .join("\n")
      .match(/line \d+/g),
  ).toEqual(numbered(50));
});

test("a queued message joins the transcript when it is delivered, with its images counted", () => {
  const content = [textBlock("this one"), { type: "image", mediaType: "image/png", data: "" }];
  expect(shown({ type: "delivered", content })).toEqual(["", "❯ this one", "  + 1 image"]);
});

test("the user's own command and mention go directly under the prompt", () => {
  const own = (action) => ({ ...action, call: { ...action.call, id: "own-1" } });
  const listed = own(ended("Bash", "ls", "a\n\nb\n", { type: "command", exitCode: 0 }));
  expect(shown(added({ type: "prompt", text: "!ls" }), listed)).toEqual(["", "! ls", "  │ a", "  │ ", "  └ b"]);
  const read = own(ended("Read", "a.ts", "x", { type: "summary", text: "3 lines" }));
  expect(shown(added({ type: "prompt", text: "see @a.ts" }), read)).toEqual([
    "",
    "❯ see @a.ts",
    "  └ Read a.ts · 3 lines",
  ]);
});

test("a server's tool is named by server and tool", () => {
  const action = ended("mcp__hub__get__issue", '{"id":12,"in":"a"}', "Open");
  action.call.input = { id: 12, in: "a" };
  expect(shown(action)).toEqual(["", "● hub › get__issue id: 12, in: a", "  └ Open"]);
});

describe("subagents", () => {
  const agent = { id: "a", type: "Explore" };
  const report = (end) => ({ type: "agent", agentType: "Explore", end, calls: 2, tokens: 1200, durationMs: 3000 });

  test("progress counts the subagent's own calls, and names the deepest current one", () => {
    const nested = (event) => ({ type: "subagent", callId: "1", agent, event });
    const started = (name) => ({ type: "tool_start", call: call(name), subject: "x" });
    const finished = ended("Read", "x", "");
    const state = reduce(started("Agent"), nested(finished), nested(nested(finished)), nested(nested(started("Grep"))));
    expect(state.running[0].agent).toMatchObject({ type: "Explore", calls: 1, current: { call: { name: "Grep" } } });
    expect(state.items).toEqual([]);
    expect(reduceTranscript(state, nested(retry), 0).running[0].agent.delay).toBe("Trying again: Cut.");
  });

  test("only one that completed is shown as done", () => {
    expect(shown(ended("Agent", "look", "", report("completed")))).toEqual([
      "",
      "● Explore look",
      "  └ Done · 2 calls · 1,200 tokens · 3s",
    ]);
    for (const end of ["interrupted", "max_rounds", "model_error", "from_a_later_version"]) {
      const text = shown(ended("Agent", "look", "Done!", report(end))).join(" ");
      expect(text).toContain("✗ Explore");
      expect(text).not.toContain("Done");
    }
  });

  test("an approval names the subagent that asks", () => {
    const { item } = proposed("Bash", "ls");
    expect(shown(added({ ...item, request: { ...item.request, agent } })).join(" ")).toContain("the Explore subagent");
  });
});

test("a command's table lines up by cells, and stacks where it has no room", () => {
  const rows = [
    ["설정", "a\nb", "first of all"],
    ["x", "cc", "a second one that has to wrap in its column"],
  ];
  const item = {
    type: "output",
    text: "",
    blocks: [
      { type: "heading", text: "Title" },
      { type: "table", rows },
    ],
  };
  expect(shown(added(item)).slice(1)).toEqual([
    "Title",
    "설정  a   first of all",
    "      b",
    "x     cc  a second one that has to wrap",
    "          in its column",
  ]);
  expect(itemView(item, PLAIN_TEXT, { ...canvas, width: 20 }).slice(2, 4)).toEqual(["설정  a b", "  first of all"]);
});

test("a to-do list joins the transcript only when it is done", () => {
  const written = (status) => ended("TodoWrite", "", "ok", { type: "todos", todos: [{ content: "Fix it", status }] });
  expect(shown(written("pending"), written("completed"))).toEqual(["", "● To-dos", "  │ ✓ Fix it", "  └ 1 of 1 done"]);
  expect(expanded(written("pending"))).toContain("  │ ○ Fix it");
});
