import { expect, test } from "vitest";
import { describeSummary, summarizeTurn } from "./turn-summary.ts";

const file = (copy) => copy && { kind: "file", mode: 0o644, copy };
const changes = (callId, name, before, after) => ({
  type: "changes",
  callId,
  changes: [{ path: `/p/${name}`, before: file(before), after: file(after) }],
});
const result = (callId, details) => ({ type: "result", message: { callId, content: [], isError: false }, details });
const edit = (callId, path, lines, created = false) =>
  result(callId, { type: "diff", path, created, hunks: [{ lines }] });
const command = (exitCode, jobId) => result("c", { type: "command", command: "npm test", exitCode, jobId });
const said = (text, costUsd) => ({
  type: "reply",
  message: {
    content: [{ type: "text", text }],
    usage: { input: 400, cacheRead: 12_000, cacheWrite: 0, output: 340, costUsd },
  },
});
const lineOf = (...entries) => describeSummary(summarizeTurn(entries, "/p"));

test("files are the net of edits and commands, with lines only where all were counted", () => {
  const entries = [
    ...[changes("1", "a.ts", "x", "y"), edit("1", "a.ts", [" k", "-o", "+n"])],
    ...[changes("2", "a.ts", "y", "z"), edit("2", "link-to-a.ts", ["+m"])],
    ...[changes("3", "both.ts", "x", "y"), edit("3", "both.ts", ["+n"]), changes("4", "both.ts", "y", "z")],
    ...[changes("5", "temp", null, "x"), edit("5", "temp", ["+n"], true), changes("6", "temp", "x", null)],
    changes("7", "gone", "x", null),
    edit("8", "/elsewhere/unwatched", ["+n"], true),
  ];
  expect(summarizeTurn(entries, "/p").files).toEqual([
    { path: "a.ts", change: "modified", added: 2, removed: 1 },
    { path: "both.ts", change: "modified" },
    { path: "gone", change: "deleted" },
    { path: "/elsewhere/unwatched", change: "created", added: 1, removed: 0 },
  ]);
  expect(lineOf(...entries)).toBe("4 files changed");
});

test("what the model claims changes nothing", () => {
  const summary = summarizeTurn([command(1), said("The tests pass, and I wrote report.md.", 0.031)]);
  expect(summary).toMatchObject({ files: [], commands: [{ command: "npm test", exitCode: 1 }] });
  expect(JSON.parse(JSON.stringify(summary))).toStrictEqual(summary);
  expect(describeSummary(summary)).toBe("1 command (exit 1) · 12k in, 340 out · $0.031");
});

test.each([
  [[], ""],
  [[said("hi", null)], "12k in, 340 out"],
  [[edit("1", "a\nb", ["+n", "-o"])], "a b +1 −1"],
  [[command(1), command(0)], "2 commands, 1 failed (last: exit 0)"],
  [[command(0), command(null, "job-1")], "2 commands"],
  [[command(null)], "1 command (killed)"],
])("the line says only what is known (%#)", (entries, line) => {
  expect(lineOf(...entries)).toBe(line);
});
