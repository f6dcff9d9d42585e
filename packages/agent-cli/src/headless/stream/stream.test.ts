import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { createScratch, HARU, runHaru, spawnHaru, startModelServer } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";

const STREAM = ["--output-format", "stream-json"];
const BOTH = [...STREAM, "--input-format", "stream-json"];
const ASKING = [...BOTH, "--permission-prompt-tool", "stdio"];
const DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const read = { name: "Read", input: { file_path: "a.txt" } };
const bash = (command) => ({ name: "Bash", input: { command } });
const user = (content, uuid) => ({ type: "user", message: { role: "user", content }, uuid });
const control = (request_id, request) => ({ type: "control_request", request_id, request });
const lineOf = (line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`;
const only = (lines, type) => lines.filter((line) => line.type === type || line.subtype === type);
const eventually = (check) => vi.waitFor(check, 20_000);

async function run(script, args, input = []) {
  using scratch = createScratch({ "a.txt": "alpha" });
  await using server = await startModelServer(script);
  const { code, stdout } = await runHaru(scratch, args, { env: server.env, stdin: input.map(lineOf).join("") });
  expect(server.violations).toEqual([]);
  return {
    code,
    lines: stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
    requests: server.requests,
  };
}

function drive(child) {
  const lines = [];
  createInterface({ input: child.stdout }).on("line", (line) => lines.push(JSON.parse(line)));
  const closed = once(child, "close");
  return {
    lines,
    send: (...sent) => child.stdin.write(sent.map(lineOf).join("")),
    first: (type) => vi.waitUntil(() => only(lines, type)[0], 20_000),
    async end() {
      child.stdin.end();
      return (await closed)[0];
    },
  };
}

describe("the stream", () => {
  test("has a line for each block, result and turn", async () => {
    const script = [{ reasoning: "Hm.", text: "Looking.\u2028", calls: [read] }, { text: "Done." }];
    const { lines } = await run(script, ["-p", "Read @a.txt", ...STREAM]);
    const [init, thinking, text, call, result, last] = lines;
    expect(lines.map(({ type }) => type).join(" ")).toBe("system assistant assistant assistant user assistant result");
    expect(init).toMatchObject({ subtype: "init", permissionMode: "default", tools: expect.arrayContaining(["Read"]) });
    expect([thinking, text, call].map(({ message }) => message)).toMatchObject([
      { id: text.message.id, content: [{ type: "thinking", thinking: "Hm." }] },
      { content: [{ type: "text" }], stop_reason: null },
      { id: text.message.id, content: [{ type: "tool_use", ...read }] },
    ]);
    expect(last.message.id).not.toBe(text.message.id);
    expect(result).toMatchObject({
      message: { content: [{ type: "tool_result", tool_use_id: call.message.content[0].id, is_error: false }] },
      tool_use_result: { type: "text" },
    });
    expect(new Set(lines.map(({ uuid }) => uuid)).size).toBe(lines.length);
    expect(new Set(lines.map(({ session_id }) => session_id))).toEqual(new Set([init.session_id]));
  });

  test.concurrent.each(["anthropic/claude-sonnet-5-6", "gpt-6.2-sol", "gemini-4-hydrogen", "local/small"])(
    "of %s is well formed across a retry",
    async (model) => {
      const script = [
        { text: "This is lost half way.", fault: "cut" },
        { text: "Looking.", calls: [read] },
        { text: "Done." },
      ];
      const { lines } = await run(script, ["-p", "go", ...STREAM, "--include-partial-messages", "--model", model]);
      const events = only(lines, "stream_event").map(({ event }) => event);
      expect(`${events.map(({ type }) => type.replace("content_block_", "")).join(" ")} `).toMatch(
        /^(message_start (start (delta )+stop )*message_delta message_stop ){2,3}$/,
      );
      const [start, last] = events.filter(({ type }) => type === "message_start").slice(-2);
      const deltas = events.slice(events.indexOf(start), events.indexOf(last)).flatMap(({ delta }) => delta ?? []);
      expect(deltas.map(({ text }) => text ?? "").join("")).toBe("Looking.");
      expect(JSON.parse(deltas.map(({ partial_json }) => partial_json ?? "").join(""))).toEqual(read.input);
      expect(deltas.at(-1).stop_reason).toBe("tool_use");
      expect(only(lines, "assistant")[0].message.id).toBe(start.message.id);
      expect(only(lines, "api_retry")).toMatchObject([{ attempt: 1, error_status: null }]);
    },
  );

  test.each([
    [[], ["tool_use", "tool_result"]],
    [["--forward-subagent-text"], ["tool_use", "tool_result", "text"]],
  ])("shows a subagent under its call, and counts it in the totals alone: %j", async (flags, blocks) => {
    const usage = { input: 100, output: 10 };
    const agent = { name: "Agent", input: { description: "Look", prompt: "Read a.txt" } };
    const script = [{ calls: [agent] }, { calls: [read] }, { text: "alpha" }, { text: "Done." }];
    const { lines } = await run(
      script.map((reply) => ({ ...reply, usage })),
      ["-p", "go", ...STREAM, ...flags],
    );
    const inner = lines.filter((line) => line.parent_tool_use_id === lines[1].message.content[0].id);
    expect(inner.map(({ message }) => message.content[0].type)).toEqual(blocks);
    expect(lines.at(-1).usage.input_tokens).toBe(200);
    expect(Object.values(lines.at(-1).modelUsage)).toMatchObject([{ inputTokens: 400 }]);
  });

  test("marks a compaction", async () => {
    const script = [{ text: "A long answer. ".repeat(300) }, { text: "Facts: the gist." }];
    const args = [...BOTH, "--settings", '{"context":{"keepRounds":0}}'];
    const { lines } = await run(script, args, [user("go"), user("/compact")]);
    expect(only(lines, "compact_boundary")).toMatchObject([
      { compact_metadata: { trigger: "manual", pre_tokens: expect.any(Number) } },
    ]);
  });

  test("asks the model for no more while the reader is behind", async () => {
    using scratch = createScratch();
    const script = [{ text: "x".repeat(2_000_000), calls: [bash("touch ran")] }, { text: "Done." }];
    await using server = await startModelServer(script);
    const child = spawnHaru(scratch, [...BOTH, "--dangerously-skip-permissions"], { env: server.env });
    child.stdin.write(lineOf(user("go")));
    await eventually(() => expect(existsSync(scratch.path("ran"))).toBe(true));
    // Nothing marks the absence of a request, so a whole other run stands in for the time that it would take.
    await run([{ calls: [read] }, { text: "ok" }], ["-p", "go", ...STREAM]);
    expect(server.requests).toHaveLength(1);
    const host = drive(child);
    await host.end();
    expect(only(host.lines, "result")).toHaveLength(1);
  });
});

describe("lines of input", () => {
  test("each get one result, in order, whatever is wrong with the others", async () => {
    const usage = { input: 1000, output: 100 };
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: DOT } };
    const input = [
      user("one", "u1"),
      "{oops",
      { type: "keep_alive" },
      user(" "),
      user("x".repeat(33 * 1024 * 1024)),
      user([image]),
    ];
    const script = [
      { text: "One.", usage },
      { text: "Two.", usage },
    ];
    const { code, lines, requests } = await run(script, [...BOTH, "--replay-user-messages"], input);
    const results = only(lines, "result");
    expect(results).toMatchObject([
      { result: "One.", usage: { input_tokens: 1000 } },
      { errors: [expect.stringContaining("Line 2")] },
      { errors: ["The prompt is empty."] },
      { errors: [expect.stringContaining("32 MB")] },
      {
        result: "Two.",
        usage: { input_tokens: 1000 },
        total_cost_usd: expect.closeTo(results[0].total_cost_usd * 2, 8),
      },
    ]);
    expect(only(lines, "init")).toHaveLength(2);
    expect(only(lines, "user")).toMatchObject([{ isReplay: true, uuid: "u1" }, { message: { content: [image] } }]);
    expect(requests[1].text).toContain(DOT);
    expect(code).toBe(1);
  });

  test("that the client composed call no command and attach no file", async () => {
    const input = [{ ...user("/clear @a.txt"), client_composed: true }, user("Now @a.txt")];
    const { requests } = await run([{ text: "One." }, { text: "Two." }], BOTH, input);
    expect(requests[0].text).toContain("/clear @a.txt");
    expect(requests.map(({ text }) => text.includes("alpha"))).toEqual([false, true]);
  });

  test("are dropped on SIGTERM, each with its result", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([{ text: "Never ends", fault: "stall" }]);
    const child = spawnHaru(scratch, [...BOTH, "--include-partial-messages"], { env: server.env });
    const host = drive(child);
    host.send(user("one"), user("two"));
    await host.first("stream_event");
    child.kill("SIGTERM");
    expect((await once(child, "close"))[0]).toBe(143);
    expect(only(host.lines, "stream_event").at(-1).event.type).toBe("message_stop");
    expect(only(host.lines, "result")).toMatchObject([{ is_error: true }, { is_error: true }]);
    expect(server.requests).toHaveLength(1);
  });

  test("a request that is unknown, malformed or late gets an error", async () => {
    const requests = [{ subtype: "dance" }, 7, { subtype: "set_model", model: "none/none" }, { subtype: "initialize" }];
    const { lines } = await run(
      [],
      BOTH,
      requests.map((request, index) => control(`r${index}`, request)),
    );
    const answers = lines.map(({ response }) => `${response.request_id} ${response.subtype}`);
    expect(answers.sort()).toEqual(["r0 error", "r1 error", "r2 error", "r3 error"]);
  });

  test("a server of the type sdk in --mcp-config is reached through the host", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([]);
    const config = '{"mcpServers":{"calc":{"type":"sdk","name":"calc"}}}';
    const host = drive(spawnHaru(scratch, [...BOTH, "--mcp-config", config], { env: server.env }));
    host.send(control("i", { subtype: "initialize" }));
    expect((await host.first("control_request")).request).toMatchObject({
      subtype: "mcp_message",
      server_name: "calc",
    });
    expect(await host.end()).toBe(0);
  });

  test("a session that cannot start ends the run, with its input still open", async () => {
    using scratch = createScratch();
    const child = spawnHaru(scratch, BOTH);
    const host = drive(child);
    host.send(control("i", { subtype: "initialize" }), user("one"), user("two"));
    expect((await once(child, "close"))[0]).toBe(2);
    expect(only(host.lines, "result")).toMatchObject([{ is_error: true }]);
    expect(only(host.lines, "control_response")).toMatchObject([{ response: { subtype: "error" } }]);
  });
});

describe("an open approval", () => {
  const answer = ({ request_id }, response) => ({
    type: "control_response",
    response: { subtype: "success", request_id, response },
  });
  const bypass = { type: "setMode", mode: "bypassPermissions", destination: "session" };

  test.concurrent.each([
    ["the input ends", () => [], "Done."],
    ["the answer is unclear", (asked) => [answer(asked, { behavior: "yes" })], "Done."],
    ["the answer is cut off", () => ['{"type":"control_response","resp'], "Done."],
    ["it would bypass", (asked) => [answer(asked, { behavior: "allow", updatedPermissions: [bypass] })], "Done."],
    ["the host denies and interrupts", (asked) => [answer(asked, { behavior: "deny", interrupt: true })], undefined],
  ])("is a denial when %s", async (_, reply, result) => {
    using scratch = createScratch();
    await using server = await startModelServer([{ calls: [bash("touch b")] }, { text: "Done." }]);
    const host = drive(spawnHaru(scratch, ASKING, { env: server.env }));
    host.send(user("go"));
    const replies = reply(await host.first("control_request"));
    host.send(...replies);
    if (replies.length > 0) await host.first("result");
    await host.end();
    expect(only(host.lines, "result").map((one) => [one.result, one.permission_denials.length])).toEqual([[result, 1]]);
    expect(existsSync(scratch.path("b"))).toBe(false);
  });

  test.each([
    [false, { still_queued: ["u2"] }, [true, false]],
    [true, { cancelled: ["u2"] }, [true]],
  ])("is withdrawn by an interrupt (cancel_queued: %s)", async (cancel_queued, response, errors) => {
    using scratch = createScratch();
    await using server = await startModelServer([{ calls: [bash("touch b")] }, { text: "Two." }]);
    const host = drive(spawnHaru(scratch, ASKING, { env: server.env }));
    host.send(user("one"));
    const asked = await host.first("control_request");
    host.send(
      user("two", "u2"),
      control("i", { subtype: "interrupt", cancel_queued }),
      answer(asked, { behavior: "allow" }),
    );
    await host.end();
    expect(only(host.lines, "control_cancel_request")).toMatchObject([{ request_id: asked.request_id }]);
    expect(only(host.lines, "control_response")).toMatchObject([{ response: { response } }]);
    expect(only(host.lines, "result").map(({ is_error }) => is_error)).toEqual(errors);
    expect(existsSync(scratch.path("b"))).toBe(false);
    expect(server.violations).toEqual([]);
  });
});

test("a host that is killed leaves nothing running", async () => {
  using scratch = createScratch({ input: [control("i", { subtype: "initialize" }), user("go")].map(lineOf).join("") });
  await using server = await startModelServer([{ calls: [bash("echo $$ > pid; sleep 100")] }]);
  const script = `"$0" ${BOTH.join(" ")} --dangerously-skip-permissions < input > output & wait`;
  const env = { ...scratch.env, ...server.env };
  const parent = spawn("sh", ["-c", script, HARU], { cwd: scratch.project, env, stdio: "ignore" });
  await eventually(() => expect(scratch.read("pid")).toMatch(/\d\n/));
  parent.kill("SIGKILL");
  await eventually(() => expect(scratch.read("output")).toContain('"terminal_reason":"aborted_tools"'));
  await eventually(() => expect(() => process.kill(Number(scratch.read("pid")), 0)).toThrow());
});
