import { once } from "node:events";
import { scriptedModel } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { textOf } from "../model/messages.ts";
import { errorResult } from "../model/tool-result.ts";
import { runTurn } from "./turn.ts";

/** In-memory ports. A call's name says what it is: read…, write…, ask… (an ask to read is readask…), bad…. */
function harness(steps, overrides = {}) {
  const controller = new AbortController();
  const seen = { states: [], events: [], replies: [], results: [], log: [], asked: [], remembered: [] };
  const runnable = (call) => ({
    verdict: "run",
    call,
    subject: call.name,
    async run(signal, progress) {
      seen.log.push(`start ${call.name}`);
      progress("working");
      await (overrides.during?.(call, signal) ?? new Promise((resolve) => setImmediate(resolve)));
      seen.log.push(`end ${call.name}`);
      return { message: { ...errorResult(call, "ran").message, isError: false }, halt: overrides.halt };
    },
  });
  const refused = (call) => ({ verdict: "refuse", call, subject: "", result: errorResult(call, "refused") });
  const model = scriptedModel(steps);
  const ports = {
    model,
    context: {
      nextRequest: async (_, limit) => ({ system: "", tools: [], messages: [], cacheKey: "k", forbidCalls: !!limit }),
      shrink: async () => false,
      hasMore: async () => false,
      record(reply) {
        seen.replies.push(reply);
        return reply;
      },
      ...overrides.context,
    },
    tools: {
      isReadOnly: (call) => call.name.startsWith("read"),
      async review(call) {
        seen.log.push(`review ${call.name}`);
        if (call.name.startsWith("bad")) return refused(call);
        if (!call.name.includes("ask")) return runnable(call);
        return {
          verdict: "ask",
          request: { call },
          decide: (answer) => (answer.allow ? runnable(call) : refused(call)),
        };
      },
      record: ({ message }) => seen.results.push(`${message.name}: ${textOf(message)}`),
    },
    approve(request) {
      seen.asked.push(request.call.name);
      return overrides.approve?.() ?? Promise.resolve({ allow: true });
    },
    limit: () => overrides.limit?.(seen.replies.length),
    memory: overrides.memory ?? { turnFinished: (end) => void seen.remembered.push(end) },
    emit: (event) => (event.type === "state" ? seen.states.push(event.state) : seen.events.push(event)),
  };
  return {
    ...seen,
    model,
    abort: () => controller.abort(),
    path: () => seen.states.join(" "),
    run: () => runTurn(ports, controller.signal),
  };
}

const calling = (...names) => ({ calls: names.map((name) => ({ name })) });
const ENDING = "response memory done";
const SKIPPED = "Not run: the turn ended first.";

describe("a turn", () => {
  test("streams a plain reply, tells memory and ends", async () => {
    const turn = harness([{ text: "hi" }]);
    expect(await turn.run()).toEqual({ reason: "completed" });
    expect(turn.path()).toBe(`context planning ${ENDING}`);
    expect(turn.events.map((event) => event.type)).toEqual(["text_delta", "reply", "turn_end"]);
    expect(turn.remembered).toEqual([{ reason: "completed" }]);
  });

  test("runs a call and asks the model again", async () => {
    const turn = harness([calling("write"), { text: "done" }]);
    await turn.run();
    expect(turn.path()).toBe(`context planning policy tools replan context planning ${ENDING}`);
    expect(turn.events.slice(0, 4).map((event) => event.type)).toEqual([
      "reply",
      "tool_start",
      "tool_output",
      "tool_end",
    ]);
    expect(turn.results).toEqual(["write: ran"]);
  });

  test("runs neighbouring reads together, and judges and runs the rest in order", async () => {
    const turn = harness([calling("read1", "read2", "write1", "write2", "read3"), {}]);
    await turn.run();
    expect(turn.log).toEqual([
      ...["review read1", "review read2", "start read1", "start read2", "end read1", "end read2"],
      ...["write1", "write2", "read3"].flatMap((name) => [`review ${name}`, `start ${name}`, `end ${name}`]),
    ]);
    expect(turn.path()).toContain("policy tools policy tools policy tools policy tools replan");
  });

  test("runs at most ten reads at once", async () => {
    const turn = harness([calling(...Array(25).fill("read")), {}]);
    await turn.run();
    expect(turn.log.indexOf("end read")).toBe(20);
    expect(turn.results).toHaveLength(25);
  });

  test("gives a bad call its error and goes on", async () => {
    const turn = harness([calling("bad", "write"), { text: "done" }]);
    expect(await turn.run()).toEqual({ reason: "completed" });
    expect(turn.results).toEqual(["bad: refused", "write: ran"]);
  });

  test("continues a paused reply", async () => {
    const turn = harness([{ text: "a", stop: "pause" }, { text: "b" }]);
    await turn.run();
    expect(turn.path()).toBe(`context planning replan context planning ${ENDING}`);
  });

  test("tells the user of an empty reply", async () => {
    const turn = harness([{}]);
    await turn.run();
    expect(turn.events).toContainEqual({ type: "notice", text: "The model sent an empty reply." });
  });
});

describe("approval", () => {
  test("yes runs the call", async () => {
    const turn = harness([calling("ask"), {}]);
    await turn.run();
    expect(turn.path()).toContain("policy approval tools replan");
    expect(turn.results).toEqual(["ask: ran"]);
  });

  test("a plain no ends the turn without further questions", async () => {
    const turn = harness([calling("readask1", "readask2", "write")], { approve: async () => ({ allow: false }) });
    expect(await turn.run()).toEqual({ reason: "declined" });
    expect(turn.path()).toBe(`context planning policy approval tools ${ENDING}`);
    expect(turn.asked).toEqual(["readask1"]);
    expect(turn.results).toEqual(["readask1: refused", `readask2: ${SKIPPED}`, `write: ${SKIPPED}`]);
  });

  test("no with a comment lets the model go on", async () => {
    const turn = harness([calling("ask"), { text: "ok" }], {
      approve: async () => ({ allow: false, comment: "later" }),
    });
    expect(await turn.run()).toEqual({ reason: "completed" });
    expect(turn.results).toEqual(["ask: refused"]);
  });
});

describe("limits and failures", () => {
  test.each(["max_rounds", "repeating"])("at %s, one last request runs no call", async (reason) => {
    const turn = harness([calling("write"), calling("write")], {
      limit: (rounds) => (rounds > 0 ? reason : undefined),
    });
    expect(await turn.run()).toEqual({ reason });
    expect(turn.path().endsWith(`tools replan context planning ${ENDING}`)).toBe(true);
    expect(turn.model.requests.map((request) => request.forbidCalls)).toEqual([false, true]);
    expect(turn.results).toEqual(["write: ran", `write: ${SKIPPED}`]);
  });

  test.each([0, 1])("with the money gone after %i rounds, nothing more is sent", async (last) => {
    const turn = harness([calling("write")], { limit: (rounds) => (rounds === last ? "max_budget" : undefined) });
    expect(await turn.run()).toEqual({ reason: "max_budget" });
    expect(turn.model.requests).toHaveLength(last);
  });

  test("an overflow is retried only while the request shrinks", async () => {
    const error = { kind: "overflow", message: "Too long." };
    const overflow = async function* () {
      yield { type: "error", error };
    };
    const answers = [true, false];
    const turn = harness([overflow, overflow], { context: { shrink: async () => answers.shift() } });
    expect(await turn.run()).toEqual({ reason: "model_error", error });
    expect(turn.path()).toBe(`context planning context planning ${ENDING}`);
  });

  test("a finished model is sent back to work while there is more", async () => {
    const turn = harness([{ text: "a" }, { text: "b" }], {
      context: { hasMore: async (reply) => textOf(reply) === "a" },
    });
    expect(await turn.run()).toEqual({ reason: "completed" });
    expect(turn.path()).toBe(`context planning replan context planning ${ENDING}`);
  });

  test("a result that halts is kept, and nothing follows it", async () => {
    const turn = harness([calling("write1", "write2")], { halt: "Enough." });
    expect(await turn.run()).toEqual({ reason: "stopped", message: "Enough." });
    expect(turn.results).toEqual(["write1: ran", `write2: ${SKIPPED}`]);
  });

  test.each(["max_tokens", "refusal"])("reports a reply that ends with %s", async (stop) => {
    expect(await harness([{ text: "part", stop }]).run()).toEqual({ reason: stop });
  });

  test("runs no call of a refused reply", async () => {
    const turn = harness([{ ...calling("write"), stop: "refusal" }]);
    await turn.run();
    expect(turn.results).toEqual([`write: ${SKIPPED}`]);
  });

  test("runs no call of a cut-off reply, and allows one more try", async () => {
    const cut = { ...calling("write"), stop: "max_tokens" };
    const turn = harness([cut, cut, cut]);
    expect(await turn.run()).toEqual({ reason: "max_tokens" });
    expect(turn.path()).toBe(`context planning replan context planning replan ${ENDING}`);
    expect(turn.log).toEqual([]);
    expect(turn.results).toEqual(Array(2).fill(expect.stringContaining("cut off")));
  });

  test("stores nothing of a reply that failed", async () => {
    const error = { kind: "auth", message: "Bad key." };
    const turn = harness([
      async function* () {
        yield { type: "text_delta", text: "half" };
        yield { type: "error", error };
      },
    ]);
    expect(await turn.run()).toEqual({ reason: "model_error", error });
    expect(turn.replies).toEqual([]);
  });

  test("a stream that just stops is an error", async () => {
    expect(await harness([async function* () {}]).run()).toMatchObject({ reason: "model_error" });
  });

  test("a port that throws ends the turn with every call answered once", async () => {
    const during = (call) => (call.name === "read1" ? Promise.reject(new Error("boom")) : undefined);
    const turn = harness([calling("read1", "read2", "write")], { during });
    expect(await turn.run()).toEqual({ reason: "crashed", message: "boom" });
    expect(turn.results).toEqual(["read2: ran", `read1: ${SKIPPED}`, `write: ${SKIPPED}`]);
    expect(turn.remembered).toHaveLength(1);
  });

  test("a memory port that throws does not loop", async () => {
    const turn = harness([{ text: "hi" }], { memory: { turnFinished: () => Promise.reject(new Error("full")) } });
    expect(await turn.run()).toEqual({ reason: "crashed", message: "full" });
    expect(turn.path()).toBe(`context planning ${ENDING}`);
  });
});

describe("an interrupt", () => {
  test("before the request sends nothing", async () => {
    const turn = harness([{ text: "hi" }], { context: { nextRequest: async () => turn.abort() } });
    expect(await turn.run()).toEqual({ reason: "interrupted" });
    expect(turn.path()).toBe(`context ${ENDING}`);
    expect(turn.model.requests).toEqual([]);
  });

  test("in a stream keeps the text of the last attempt alone", async () => {
    const turn = harness([
      async function* () {
        yield { type: "text_delta", text: "void" };
        yield { type: "retry" };
        yield { type: "text_delta", text: "kept" };
        turn.abort();
        yield { type: "error", error: { kind: "aborted", message: "Aborted." } };
      },
    ]);
    expect(await turn.run()).toEqual({ reason: "interrupted" });
    expect(turn.replies).toMatchObject([{ stop: "interrupted", content: [{ type: "text", text: "kept" }] }]);
  });

  test("does not wait for an open approval", async () => {
    const turn = harness([calling("ask")], { approve: () => new Promise(() => setImmediate(turn.abort)) });
    expect(await turn.run()).toEqual({ reason: "interrupted" });
    expect(turn.results).toEqual([`ask: ${SKIPPED}`]);
  });

  test("in the first of three calls keeps its result and starts no other", async () => {
    const during = (_, signal) => {
      setImmediate(turn.abort);
      return once(signal, "abort");
    };
    const turn = harness([calling("write1", "write2", "write3")], { during });
    expect(await turn.run()).toEqual({ reason: "interrupted" });
    expect(turn.results).toEqual(["write1: ran", `write2: ${SKIPPED}`, `write3: ${SKIPPED}`]);
  });
});
