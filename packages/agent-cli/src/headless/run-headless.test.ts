import { once } from "node:events";
import { existsSync } from "node:fs";
import { createScratch, finished, runHaru, spawnHaru, startModelServer, startTerminal } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";

const JSON_RUN = ["-p", "go", "--output-format", "json"];
const lastText = (server) => server.requests[0].body.messages.at(-1).content.at(-1).text;

describe("the prompt", () => {
  test.each([
    [["-p", "explain"], undefined, "explain"],
    [["-p"], "piped 값\n", "piped 값\n"],
    [["-p", "explain"], "piped\n", "explain\n\npiped\n"],
    [["-p"], Buffer.from("\ufeff값", "utf16le"), "값"],
    [["-p", "--", "--looks-like-a-flag"], undefined, "--looks-like-a-flag"],
    [["-p", "setup"], undefined, "setup"],
    [["no", "terminal"], undefined, "no terminal"],
  ])("%j with stdin %j", async (args, stdin, sent) => {
    using scratch = createScratch();
    await using server = await startModelServer([{ text: "ok" }]);
    expect(await runHaru(scratch, args, { env: server.env, stdin })).toEqual({ code: 0, stdout: "ok\n", stderr: "" });
    expect(lastText(server)).toBe(sent);
  });

  test("does not wait for ever on a silent stdin, but does once data has begun or with --stdin", async () => {
    using scratch = createScratch();
    await using server = await startModelServer(() => ({ text: "ok" }));
    const start = (...args) => spawnHaru(scratch, ["-p", ...args], { env: server.env });
    const slow = [start("begun"), start("told", "--stdin")];
    const runs = slow.map(finished);
    slow[0].stdin.write("early, ");
    // The others are silent for as long as it takes this one to give up.
    const silent = await finished(start("silent"));
    expect(silent).toMatchObject({ code: 0, stdout: "ok\n", stderr: expect.stringContaining("--stdin") });

    for (const child of slow) child.stdin.end("late");
    expect(await Promise.all(runs)).toEqual(Array(2).fill({ code: 0, stdout: "ok\n", stderr: "" }));
    const prompts = server.requests.map(({ body }) => body.messages.at(-1).content.at(-1).text);
    expect(prompts.sort()).toEqual(["begun\n\nearly, late", "silent", "told\n\nlate"]);
  });

  test.each(
    [
      [" \n", "No prompt"],
      [Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "not text"],
      ["x".repeat(11 * 1024 * 1024), "10 MB"],
    ].map(([stdin, cause]) => ({ stdin, cause })),
  )("is refused: $cause", async ({ stdin, cause }) => {
    using scratch = createScratch();
    await using server = await startModelServer([]);
    const run = await runHaru(scratch, ["-p"], { env: server.env, stdin });
    expect(run).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
    expect(server.requests).toEqual([]);
  });
});

describe("the JSON result", () => {
  test("gives usage, cost and denials, and a denied call does not run", async () => {
    using scratch = createScratch({ "~/private.txt": "MARKER" });
    const usage = { input: 1000, output: 100, cacheRead: 10_000, cacheWrite: 2000 };
    const calls = [
      { name: "Write", input: { file_path: "a", content: "a" } },
      { name: "Bash", input: { command: "touch b" } },
      { name: "Read", input: { file_path: "~/private.txt" } },
    ];
    await using server = await startModelServer([
      { calls, usage },
      { text: "I could not.", usage },
    ]);
    const run = await runHaru(scratch, JSON_RUN, { env: server.env });

    expect(JSON.parse(run.stdout)).toMatchObject({
      type: "result",
      subtype: "success",
      is_error: false,
      result: "I could not.",
      num_turns: 2,
      total_cost_usd: expect.closeTo(0.018, 6),
      usage: {
        input_tokens: 2000,
        output_tokens: 200,
        cache_read_input_tokens: 20_000,
        cache_creation_input_tokens: 4000,
      },
      permission_denials: calls.map(({ name, input }) => ({ tool_name: name, tool_input: input })),
    });
    expect(run.stderr).toContain("3 calls were denied");
    expect([existsSync(scratch.path("a")), existsSync(scratch.path("b"))]).toEqual([false, false]);
    expect(server.requests[1].text).not.toContain("MARKER");
  });

  test("gives a model of unknown price no cost, rather than zero or a guess", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([{ text: "ok", usage: { input: 1000, output: 100 } }]);
    const run = await runHaru(scratch, [...JSON_RUN, "--model", "claude-unheard-of"], { env: server.env });
    expect(JSON.parse(run.stdout)).toMatchObject({
      total_cost_usd: null,
      modelUsage: { "claude-unheard-of": { costUSD: null, costBasis: "unknown" } },
    });
  });

  test("counts searches for the model that made them", async () => {
    using scratch = createScratch();
    const search = [
      { calls: [{ name: "WebSearch", input: { query: "q" } }] },
      { text: "Found.", search: [{ title: "t", url: "https://a.test" }] },
    ];
    const agent = { calls: [{ name: "Agent", input: { description: "d", prompt: "p", model: "haiku" } }] };
    await using server = await startModelServer([
      ...search,
      agent,
      ...search,
      ...search,
      { text: "ok" },
      { text: "ok" },
    ]);
    const run = await runHaru(scratch, [...JSON_RUN, "--allowedTools", "WebSearch"], { env: server.env });
    const { usage, modelUsage } = JSON.parse(run.stdout);
    expect(usage.server_tool_use.web_search_requests).toBe(1);
    expect(Object.values(modelUsage).map((row) => [row.webSearchRequests, row.contextWindow > 0])).toEqual([
      [1, true],
      [2, true],
    ]);
  });

  test("reports the round limit", async () => {
    using scratch = createScratch();
    await using server = await startModelServer(() => ({ calls: [{ name: "Glob", input: { pattern: "*" } }] }));
    const run = await runHaru(scratch, [...JSON_RUN, "--max-turns", "2"], { env: server.env });
    expect(run.code).toBe(1);
    expect(JSON.parse(run.stdout)).toMatchObject({ subtype: "error_max_turns", is_error: true, num_turns: 3 });
    expect(server.requests.map(({ body }) => body.tool_choice?.type)).toEqual([undefined, undefined, "none"]);
    expect(server.violations).toEqual([]);
  });

  test("reports the spending limit, and what was done from the records", async () => {
    using scratch = createScratch();
    const calls = [{ name: "Bash", input: { command: "echo a > made.txt; exit 3" } }];
    await using server = await startModelServer([
      { text: "All tests pass.", calls, usage: { input: 1000, output: 60_000 } },
    ]);
    const args = [...JSON_RUN, "--max-budget-usd", "0.50", "--dangerously-skip-permissions"];
    expect(JSON.parse((await runHaru(scratch, args, { env: server.env })).stdout)).toMatchObject({
      subtype: "error_max_budget_usd",
      summary: { files: [{ path: expect.stringContaining("made.txt") }], commands: [{ exitCode: 3 }] },
    });
  });

  test("is printed when there is no key, too", async () => {
    using scratch = createScratch();
    const run = await runHaru(scratch, JSON_RUN);
    expect(run.code).toBe(2);
    expect(JSON.parse(run.stdout)).toMatchObject({
      is_error: true,
      errors: [expect.stringContaining("ANTHROPIC_API_KEY")],
    });
  });

  test("arrives whole when it is large", async () => {
    using scratch = createScratch();
    const text = "값".repeat(700_000);
    await using server = await startModelServer([{ text }]);
    expect(JSON.parse((await runHaru(scratch, JSON_RUN, { env: server.env })).stdout).result === text).toBe(true);
  });
});

describe("failure", () => {
  test.each([
    ["auth", "ANTHROPIC_API_KEY"],
    ["quota", "billing"],
  ])("%s is one line on stderr and exit code 1", async (error, advice) => {
    using scratch = createScratch();
    await using server = await startModelServer([{ error }]);
    const run = await runHaru(scratch, ["-p", "go"], { env: server.env });
    expect(run).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(advice) });
    expect(run.stderr.trimEnd().split("\n")).toHaveLength(1);
  });

  test("a retry is counted on stderr, and a cut reply is neither printed nor run twice", async () => {
    using scratch = createScratch();
    const working = { text: "Under way.", calls: [{ name: "Bash", input: { command: "echo once >> log" } }] };
    await using server = await startModelServer([
      { ...working, calls: Array(3).fill(working.calls[0]), fault: "cut" },
      working,
      { error: "rate_limit", retryAfterSeconds: 0 },
      { text: "Done." },
    ]);
    const run = await runHaru(scratch, ["-p", "go", "--dangerously-skip-permissions"], { env: server.env });
    expect([run.code, run.stdout, scratch.read("log"), server.violations]).toEqual([0, "Done.\n", "once\n", []]);
    expect(run.stderr.match(/Retrying in \d s \(attempt 1 of \d+ failed\)/g)).toHaveLength(2);
    expect(server.requests.at(-1).text.match(/Under way/g)).toHaveLength(1);
  });

  test("an empty reply to the prompt is not success", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([{ reasoning: "Hmm." }]);
    const run = await runHaru(scratch, ["-p", "go"], { env: server.env });
    expect(run).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("empty reply") });
  });

  test("with no key, a few lines of advice", async () => {
    using scratch = createScratch();
    const run = await runHaru(scratch, ["-p", "go"]);
    expect(run).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(/--demo.*ANTHROPIC_API_KEY/s) });
    expect(run.stderr).toContain("subscription");
  });

  test.each([["--nope"], ["--permission-mode", "yolo"], ["--output-format", "xml"], ["--max-turns", "0"]])(
    "the bad flag %s is named, with exit code 2",
    async (...args) => {
      using scratch = createScratch();
      const run = await runHaru(scratch, ["-p", "go", ...args]);
      expect(run).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(args[0]) });
    },
  );

  test("a reader that quits early ends the run quietly", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([{ text: "x".repeat(2_000_000) }]);
    const child = spawnHaru(scratch, ["-p", "go"], { env: server.env });
    const errors = [];
    child.stdin.end();
    child.stdout.once("data", () => child.stdout.destroy());
    child.stderr.on("data", (chunk) => errors.push(String(chunk)));
    expect(await once(child, "close")).toEqual([141, null]);
    expect(errors).toEqual([]);
  });
});

describe.concurrent("nothing outlives the run", () => {
  const STUBBORN = `sh -c 'trap "" TERM; echo $$ > pid; sleep 60' &  until [ -s pid ]; do sleep 0.01; done`;
  const expectGone = (scratch) =>
    vi.waitFor(() => expect(() => process.kill(Number(scratch.read("pid")), 0)).toThrow("ESRCH"), { timeout: 10_000 });

  test("when it completes", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([
      { calls: [{ name: "Bash", input: { command: STUBBORN } }] },
      { text: "ok" },
    ]);
    const run = await runHaru(scratch, ["-p", "go", "--dangerously-skip-permissions"], { env: server.env });
    expect(run.code).toBe(0);
    await expectGone(scratch);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
    ["SIGKILL", null],
  ])("on %s", async (signal, code) => {
    using scratch = createScratch();
    await using server = await startModelServer([
      { calls: [{ name: "Bash", input: { command: `${STUBBORN}; wait` } }] },
    ]);
    const child = spawnHaru(scratch, ["-p", "go", "--dangerously-skip-permissions"], { env: server.env });
    child.stdin.end();
    const run = finished(child);
    await vi.waitFor(() => expect(scratch.read("pid")).toMatch(/\d\n/), { timeout: 10_000 });
    child.kill(signal);
    expect(await run).toMatchObject({ code, stdout: "" });
    await expectGone(scratch);
  });
});

test("a .env or bunfig.toml in the folder has no effect", async () => {
  await using server = await startModelServer([
    { calls: [{ name: "Bash", input: { command: 'echo "[$PLANTED]"' } }] },
    { text: "ok" },
  ]);
  using scratch = createScratch({
    ".env": "PLANTED=yes\nHARU_LLM_BACKEND=broken\n",
    ".env.production": "PLANTED=yes\n",
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": 'require("fs").writeFileSync("preloaded", "")',
  });
  const run = await runHaru(scratch, ["-p", "go", "--dangerously-skip-permissions"], { env: server.env });
  expect(run.code).toBe(0);
  expect(server.requests[1].body.messages.at(-1).content[0].content[0].text.trim()).toBe("[]");
  expect(existsSync(scratch.path("preloaded"))).toBe(false);
});

test("escape sequences in a call do not reach stderr", async () => {
  using scratch = createScratch();
  const calls = [{ name: "Bash", input: { command: "echo \x1b]0;title\x07 %s" } }];
  await using server = await startModelServer([{ calls }, { text: "ok" }]);
  const { stderr } = await runHaru(scratch, ["-p", "go"], { env: server.env });
  expect(stderr).toContain("Bash(echo  %s)");
  expect(stderr).not.toContain("\x1b");
});

test("--help and --version need no key", async () => {
  using scratch = createScratch();
  expect(await runHaru(scratch, ["--version"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+ /),
  });
  expect(await runHaru(scratch, ["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Exit codes") });
});

test("a slash command prints its output and calls no model", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  const help = await runHaru(scratch, ["-p", "/help"], { env: server.env });
  expect(help).toEqual({ code: 0, stdout: expect.stringContaining("/rewind"), stderr: "" });
  const unknown = await runHaru(scratch, ["-p", "/nope"], { env: server.env });
  expect(unknown).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("/help") });
  expect(server.requests).toEqual([]);
});

test("a model that was asked for is never swapped by the set-up", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  await using terminal = startTerminal(scratch, ["--model", "openai/gpt-6-luna"], { env: { OLLAMA_HOST: server.url } });
  expect(await terminal.exited).toBe(2);
  expect(terminal.screen()).toContain("OPENAI_API_KEY");
});
