import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compileMatcher } from "./events.ts";
import { combine, verdictOf } from "./verdict.ts";

const COMMAND = { type: "command", command: "x" };
const judge = (event, code, out, stderr = "", handler = COMMAND) =>
  verdictOf(event, handler, { code, stdout: typeof out === "string" ? out : JSON.stringify(out), stderr });
const specific = (fields) => ({ hookSpecificOutput: fields });
const decide = (permissionDecision) => specific({ permissionDecision, permissionDecisionReason: "why" });
const permission = (decision, reason = "why") => ({ permission: { decision, reason } });
const broken = {
  problem: expect.any(String),
  permission: expect.objectContaining({ decision: "ask", isBrokenGuard: true }),
};

test.each([
  ["PreToolUse", 0, "chatter", {}],
  ["PreToolUse", 0, decide("allow"), permission("allow")],
  ["PreToolUse", 0, decide("defer"), permission("ask")],
  ["PreToolUse", 0, `\ufeff\r\n${JSON.stringify(decide("deny"))}\r\n`, permission("deny")],
  ["PreToolUse", 0, { decision: "approve", reason: "why" }, permission("allow")],
  ["PreToolUse", 0, { ...decide("allow"), decision: "block" }, permission("deny")],
  ["PreToolUse", 0, specific({ updatedInput: { a: 1 } }), { updatedInput: { a: 1 } }],
  ["PreToolUse", 2, decide("allow"), permission("deny", "stderr")],
  ["PreToolUse", 2, decide("deny"), permission("deny")],
  ["PreToolUse", 1, decide("allow"), { problem: "exited with 1: stderr" }],
  ["PreToolUse", 1, decide("deny"), { problem: "exited with 1: stderr", ...permission("deny") }],
  ["PreToolUse", 0, decide("no"), broken],
  ["PreToolUse", 0, { permissionDecision: "deny" }, broken],
  ["PreToolUse", 0, '{"decision": "block", "reason": "a "quote""}', broken],
  ["PreToolUse", 0, 'checking\n{"decision": "block"}', broken],
  ["PermissionRequest", 0, specific({ decision: { behavior: "allow", message: "why" } }), permission("allow")],
  [
    "PermissionRequest",
    0,
    specific({ decision: { behavior: "deny", message: "why", interrupt: true } }),
    { ...permission("deny"), halt: "why" },
  ],
  ["PostToolUse", 2, "", { block: "stderr" }],
  ["PostToolUse", 0, specific({ updatedToolOutput: { stdout: "a", stderr: "" } }), { updatedOutput: "a" }],
  ["PostToolUse", 0, specific({ updatedToolOutput: { file: { content: "" } } }), { updatedOutput: "" }],
  ["PostToolUse", 0, specific({ updatedMCPToolOutput: [{ type: "text", text: "a" }] }), { updatedOutput: "a" }],
  ["UserPromptSubmit", 0, "fact\n", { context: ["fact"] }],
  ["UserPromptSubmit", 0, { decision: "block", reason: "why" }, { block: "why" }],
  ["SessionStart", 0, "{ not json", { context: ["{ not json"] }],
  ["SessionStart", 0, '{"hookSpecificOutput": {"additionalContext": "\\ud842"}}', { context: ["\ufffd"] }],
  ["SessionStart", 2, "", { message: "stderr" }],
  ["Notification", 2, "", {}],
  ["PreCompact", 2, "", { block: "stderr" }],
  ["Stop", 0, "", {}],
  ["Stop", 0, { decision: "approve" }, {}],
  ["Stop", 0, specific({ additionalContext: "more" }), { block: "more" }],
  ["Stop", 0, { continue: false, stopReason: "why", systemMessage: "hi" }, { halt: "why", message: "hi" }],
  ["SubagentStart", 0, specific({ additionalContext: "fact" }), { context: ["fact"] }],
  ["SubagentStop", 2, "", { block: "stderr" }],
])("%s, exit %i, %j", (event, code, out, expected) => {
  expect(judge(event, code, out, "stderr\n")).toEqual({ context: [], ...expected });
});

test("onFailure turns a failure into a block", () => {
  expect(judge("PreToolUse", 1, "", "", { ...COMMAND, onFailure: "block" }).permission.decision).toBe("deny");
});

test("in any mix and order, a denial holds and a broken guard is never approval", async () => {
  const kinds = {
    deny: judge("PreToolUse", 2, ""),
    ask: judge("PreToolUse", 0, decide("ask")),
    broken: verdictOf("PreToolUse", COMMAND, { failure: "timed out" }),
    allow: judge("PreToolUse", 0, decide("allow")),
    failed: judge("PreToolUse", 1, decide("allow")),
  };
  const property = fc.property(fc.array(fc.constantFrom(...Object.keys(kinds))), (names) => {
    const strictest = ["deny", "ask", "broken", "allow"].find((name) => names.includes(name));
    const { permission } = combine(names.map((name) => kinds[name]));
    expect(permission?.isBrokenGuard ? "broken" : permission?.decision).toBe(strictest);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ["*", "Bash", true],
  ["", "Bash", true],
  ["Edit|Write", "Write", true],
  ["Edit, Write", "Write", true],
  ["Edit", "NotebookEdit", false],
  ["mcp__db", "mcp__db__query", false],
  ["mcp__db__.*", "mcp__db__query", true],
  ["Edit$", "NotebookEdit", true],
])("the matcher %j on %s is %s", (matcher, name, expected) => {
  expect(compileMatcher(matcher)(name)).toBe(expected);
});
