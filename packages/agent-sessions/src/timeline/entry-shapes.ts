import { isJsonObject } from "@haru/agent-core";
import type { Entry } from "./entries.ts";

// Plain predicates rather than zod, which would copy every entry of a large session to check it.
type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const number: Check = (value) => typeof value === "number";
const boolean: Check = (value) => typeof value === "boolean";

function is(...wanted: string[]): Check {
  return (value) => wanted.includes(value as string);
}

function maybe(check: Check): Check {
  return (value) => value === undefined || value === null || check(value);
}

function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

function fields(checks: Record<string, Check>): Check {
  const pairs = Object.entries(checks);
  return (value) => isJsonObject(value) && pairs.every(([key, check]) => check(value[key]));
}

/** Checks an object by its `type`. Types that are not listed pass: a later haru or an extension wrote them. */
function byType(shapes: Record<string, Record<string, Check>>, key = "type"): Check {
  const checks = new Map(Object.entries(shapes).map(([type, shape]) => [type, fields(shape)]));
  return (value) => {
    const type = isJsonObject(value) && value[key];
    return typeof type === "string" && (checks.get(type)?.(value) ?? true);
  };
}

/** Gives a test of whether a stored entry has the fields that its readers rely on. */
export function createEntryCheck(): (value: unknown) => boolean {
  const blocks = {
    text: { text },
    reasoning: { text },
    image: { mediaType: text, data: text },
    tool_call: { id: text, name: text, input: isJsonObject },
  };
  // A block of an unknown type could be neither measured nor sent.
  const [isKnownBlock, isWholeBlock] = [fields({ type: is(...Object.keys(blocks)) }), byType(blocks)];
  const content = listOf((block) => isKnownBlock(block) && isWholeBlock(block));
  const usage = fields({
    input: number,
    cacheRead: number,
    cacheWrite: number,
    output: number,
    costUsd: maybe(number),
  });
  const userMessage = fields({ role: is("user"), content });
  const details = byType({
    diff: { path: text, hunks: listOf(fields({ lines: listOf(text) })) },
    command: { command: text, exitCode: maybe(number) },
    plan: { text },
    todos: { todos: listOf(fields({ content: text, status: text })) },
    agent: {
      agentType: text,
      end: text,
      calls: number,
      commands: listOf(fields({ command: text })),
      denied: maybe(listOf(fields({ id: text, name: text, input: isJsonObject }))),
    },
    summary: { text },
  });
  const something = byType(
    { file: { mode: number, copy: text }, folder: { mode: number }, link: { target: text }, unsaved: { why: text } },
    "kind",
  );
  const state: Check = (value) => value === null || something(value);
  const changes = listOf(fields({ path: text, before: state, after: state }));
  const result = { message: fields({ role: is("tool"), callId: text, name: text, content }), details: maybe(details) };
  return byType({
    session: { version: number, sessionId: text, cwd: text },
    name: { name: text },
    model: { model: text },
    moved: { from: text, to: text },
    prefix: { system: text, tools: listOf(fields({ name: text, description: text, inputSchema: isJsonObject })) },
    prompt: { message: userMessage, channel: maybe(text) },
    context: { topic: text, message: userMessage, keys: maybe(listOf(text)) },
    reply: {
      message: fields({ role: is("assistant"), content, model: text, stop: text, usage, native: maybe(Array.isArray) }),
      durationMs: number,
    },
    decision: { callId: text, allowed: boolean, by: text, reason: text, rule: maybe(text) },
    result,
    invocation: { ...result, call: fields({ id: text, name: text, input: isJsonObject }), subject: text },
    spend: { purpose: text, model: text, usage },
    note: { topic: text, text },
    receipt: { receipt: fields({ status: text, title: text, text }) },
    pending: { receipt: fields({ status: text, title: text, text, callId: text }) },
    withheld: { whole: isJsonObject },
    answer: { text },
    custom: { kind: text, data: isJsonObject, trace: maybe(text) },
    turn_end: {
      end: byType(
        { stopped: { message: text }, crashed: { message: text }, model_error: { error: fields({ message: text }) } },
        "reason",
      ),
    },
    watch: { callId: text, paths: maybe(listOf(text)) },
    changes: {
      changes,
      gaps: maybe(listOf(fields({ path: text, why: text }))),
      movedHeads: maybe(listOf(text)),
      job: maybe(text),
      failure: maybe(text),
    },
    rewind: { changes, undone: listOf(text) },
    compaction: {
      trigger: maybe(text),
      tokensBefore: number,
      tokensAfter: number,
      masked: listOf(text),
      summary: maybe(fields({ replaced: listOf(text), text, sources: listOf(text), records: text })),
    },
    summary: { hash: text, depth: number, text },
    hook: { event: text, handler: text, outcome: text, durationMs: number },
  } satisfies Record<Entry["type"], Record<string, Check>>);
}
