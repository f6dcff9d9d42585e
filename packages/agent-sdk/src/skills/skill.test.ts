import { parseFrontMatter } from "@haru/agent-sessions";
import { expect, test } from "vitest";
import { flag, toolList } from "./fields.ts";
import { HEADING_KEY, headingOf, instructionsOf } from "./skill.ts";

async function read(fields) {
  const text = `---\n${fields}\n---\nBody`;
  return { ...headingOf(await parseFrontMatter(text, HEADING_KEY)), ...instructionsOf(await parseFrontMatter(text)) };
}

test.each([
  ["argument-hint: [city] [days]", { argumentHint: "[city] [days]" }],
  ["disallowed-tools: “Bash(rm *)”, ‘Write’", { disallowedTools: ["Bash(rm *)", "Write"] }],
  ["disallowed-tools:\n  - “Bash(echo “a”)”", { disallowedTools: ["Bash(echo “a”)"] }],
  ["user-invocable: “false”\ncontext: ‘fork’\nmodel: “haiku”", { isForUser: false, isForked: true, model: "haiku" }],
  ["description: “Tidy” or “sort”", { description: "“Tidy” or “sort”" }],
  ["argument-hint: [city]", { argumentHint: "[city]" }],
  ['argument-hint: "[city]"', { argumentHint: "[city]" }],
  ["description: Sorts mail. Example: inbox\nversion: 3", { description: "Sorts mail. Example: inbox" }],
  [
    "description: Sorts mail\n<example>\nuser: hi\n</example>\nmodel: haiku",
    { description: "Sorts mail <example> user: hi </example>", model: "haiku" },
  ],
  ["description: Sorts. Examples:\nContext: one\nuser: hi", { description: "Sorts. Examples: Context: one user: hi" }],
  ["description: Closes bug #7", { description: "Closes bug #7" }],
  ["description: >-\n  One\n  two\nargument-hint: [a] [b]", { description: "One two" }],
  ["description: |\n  One: 1\n  two\nargument-hint: [a] [b]", { description: "One: 1 two" }],
  ['description: "Say" it', { description: '"Say" it' }],
  ["description: Sorts\nwhen_to_use: On Mondays", { description: "Sorts On Mondays" }],
  ["version: 3\ntags: [x]\ntools: Read", { allowedTools: [], description: "Body" }],
  ["model: inherit # the usual", { model: undefined }],
  ["arguments: [city, days]", { argumentNames: ["city", "days"] }],
  ["arguments: city days", { argumentNames: ["city", "days"] }],
  ["paths: **/*.{ts,tsx}, docs", { paths: ["**/*.{ts,tsx}", "docs"] }],
  ["  Description: Indented\n  User_Invocable: No", { description: "Indented", isForUser: false }],
  ["description: Sorts\n disallowed-tools: Bash", { description: "Sorts", disallowedTools: ["Bash"] }],
  ["metadata:\n  allowed-tools: Bash", { allowedTools: [] }],
  ["x: &t [a, b]\npaths: *t", { paths: ["a", "b"] }],
  ["x: &t [Read]\nallowed-tools: *t", { allowedTools: ["Read"] }],
])("%j", async (fields, expected) => {
  expect(await read(fields)).toMatchObject(expected);
});

test.each([
  "argument-hint: [a] [b]",
  "description: One: two\n<example>\nuser: hi",
  'description: "never closed',
  "tags: [never closed",
  "\tmetadata: {",
  "description: One\n-----",
  "disallowed-tools: Bash",
])("no restriction is lost beside %j", async (broken) => {
  const restrictions = "disallowed-tools: Bash, Write\ndisable-model-invocation: yes\nversion: 3";
  for (const fields of [`${broken}\n${restrictions}`, `${restrictions}\n${broken}`]) {
    expect(await read(fields)).toMatchObject({ disallowedTools: ["Bash", "Write"], isForModel: false });
  }
});

test.each([
  ["Read, Grep", ["Read", "Grep"]],
  ["[Read]", ["Read"]],
  ["Read Grep", ["Read", "Grep"]],
  ["\n- Read\n- Bash(git add *)", ["Read", "Bash(git add *)"]],
  ["[]", []],
  ["", []],
  ["*", ["*"]],
  ["[*, Read]", ["*", "Read"]],
  ["Read # and no more", ["Read"]],
  ["Agent(red, blue), Read", ["Agent(red, blue)", "Read"]],
  ["[Agent(red, blue), Read]", ["Agent(red, blue)", "Read"]],
  ["Bash(make:*) Bash(echo [a])", ["Bash(make:*)", "Bash(echo [a])"]],
  ["\n  - Bash(make: *)", ["Bash(make: *)"]],
  ["LS, Task(x), MultiEdit, Edit, KillShell, editor/open", ["LS", "Agent(x)", "Edit", "TaskStop", "editor/open"]],
])("the tool list %j", async (written, expected) => {
  const { data } = await parseFrontMatter(`---\ntools: ${written}\n---\n`);
  expect(toolList(data.tools)).toEqual(expected);
});

test("a restriction holds after thousands of fields", async () => {
  const fields = `${"a: &a [\n\n\n".repeat(5000)}disallowed-tools: [Bash(rm *), "*"]`;
  expect((await read(fields)).disallowedTools).toEqual(["Bash(rm *)", "*"]);
});

test("an absent list or flag is undefined", () => {
  expect([toolList(undefined), flag(undefined), flag("maybe")]).toEqual([undefined, undefined, undefined]);
  expect(["YES", "on", 1, true, "No", "OFF", 0].map(flag)).toEqual([true, true, true, true, false, false, false]);
});

test("a long description is shortened, and a missing one comes from the text", async () => {
  expect((await read(`description: ${"가".repeat(3000)}`)).description).toBe(`${"가".repeat(1535)}…`);
  expect(headingOf({ data: {}, body: "\n# Tidy imports\nMore" }).description).toBe("Tidy imports");
  expect(headingOf({ data: {}, body: "One\ntwo.\n\nMore" }).description).toBe("One two.");
});
