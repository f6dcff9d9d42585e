import { readdirSync, statSync, utimesSync } from "node:fs";
import { hasMessage, importSession, listSessions, readSession, textOf, usageOf } from "@haru/agent-sdk";
import { createScratch, runHaru, SAMPLE_MODELS, startModelServer, startTerminal } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";

const ID = "0b9f3c1e-5a57-4c0e-9d53-7e2f6a1b8c44";
const OTHER_ID = "1c9f3c1e-5a57-4c0e-9d53-7e2f6a1b8c55";
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const text = (text) => ({ type: "text", text });
const image = (data) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } });
const use = (id, name, input) => ({ type: "tool_use", id, name, input });
const chained = (uuid, parentUuid, more) => ({
  uuid,
  parentUuid,
  sessionId: ID,
  timestamp: "2026-03-01T10:00:00.000Z",
  ...more,
});
const user = (uuid, parent, content, more) =>
  chained(uuid, parent, { type: "user", message: { role: "user", content }, ...more });
const result = (uuid, parent, id, content, more) =>
  user(uuid, parent, [{ type: "tool_result", tool_use_id: id, content }], more);
const said = (uuid, parent, id, block, output = 5, more = {}) => {
  const usage = { input_tokens: 100, output_tokens: output };
  return chained(uuid, parent, {
    type: "assistant",
    message: { id, model: "claude-sonnet-5-6", content: [block], usage },
    ...more,
  });
};
const jsonl = (records) =>
  records.map((record) => `${typeof record === "string" ? record : JSON.stringify(record)}\n`).join("");
const fileOf = (cwd, id = ID) => `~/.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, "-")}/${id}.jsonl`;

const PATCH = [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines: ["-old line", "+new line"] }];
const WORK = [
  { type: "file-history-snapshot", snapshot: {} },
  user("u0", null, "<local-command-caveat>Caveat</local-command-caveat>", { isMeta: true }),
  user("u1", "u0", [text("로그인 고쳐줘\u2028"), image(PNG), image("AAAA")]),
  said("a1", "u1", "m1", { type: "thinking", thinking: "Pondering", signature: "FOREIGN" }, 1),
  said("a2", "a1", "m1", use("toolu_1", "Edit", { file_path: "a.ts" }), 1),
  said("a3", "a2", "m1", use("toolu_2", "mcp__plugin.db__query", { sql: "select 1" }), 40),
  result("r2", "a3", "toolu_2", [text("one row"), image(PNG)]),
  chained("p1", "a2", { type: "progress" }),
  result("r1", "p1", "toolu_1", "Edited.", { toolUseResult: { filePath: "a.ts", structuredPatch: PATCH } }),
  user("s1", null, "a subagent's task", { isSidechain: true }),
  said("a4", "r1", "m2", text("Fixed it.")),
  user("u2", "a4", "an abandoned prompt"),
  user(
    "u3",
    "a4",
    "<command-message>x</command-message>\n<command-name>/test</command-name>\n<command-args>all</command-args>",
  ),
  said("e1", "u3", "e", text("API Error: 529"), 0, { isApiErrorMessage: true }),
  said("a5", "e1", "m3", use("toolu_3", "Bash", { command: "npm test" })),
  said("s2", "s1", "m9", text("a subagent's reply"), 5, { isSidechain: true }),
  { type: "custom-title", customTitle: "Login\nbug" },
  { type: "ai-title", aiTitle: "Guessed" },
];

async function imported(content) {
  using scratch = createScratch({ "t.jsonl": content });
  const place = { haruHome: scratch.path("~/.haru"), cwd: scratch.project };
  const report = await importSession(scratch.path("t.jsonl"), place);
  const [listing] = await listSessions(place);
  const { entries, warning } = readSession(listing);
  expect(warning).toBeUndefined();
  const lines = entries
    .filter(hasMessage)
    .flatMap(({ message }) => (message.source === "context" ? [] : `${message.role}: ${textOf(message)}`));
  return { report, entries, lines, listing };
}

const WORK_LINES = [
  expect.stringMatching(/^user: 로그인 고쳐줘\u2028\n\n\[An image was left out/),
  "assistant: ",
  "tool: Edited.",
  "tool: one row",
  "assistant: Fixed it.",
  "user: /test all",
  "assistant: ",
  expect.stringContaining("its outcome is unknown"),
];

test.each([
  ["as written", jsonl(WORK)],
  ["with a BOM, CRLF and blank lines", `\ufeff${jsonl(WORK).replaceAll("\n", "\r\n\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${jsonl(WORK)}`, "utf16le")],
  ["with a torn end", `${jsonl(WORK)}{"type":"user","uuid":"u9","mess`],
  ["with every record twice", jsonl([...WORK, ...WORK])],
  ["with a line longer than a read", jsonl([{ type: "other", filler: "한".repeat(100_000) }, ...WORK])],
])("a transcript %s gives the main conversation", async (_, content) => {
  const { lines, entries, listing } = await imported(content);
  expect(lines).toEqual(WORK_LINES);
  expect([listing.id, listing.name]).toEqual([ID, "Login bug"]);
  expect(usageOf(entries)).toMatchObject({ input: 300, output: 50 });
  expect(entries.filter(({ outsideText }) => outsideText)).toHaveLength(1);
  expect(entries.find(({ type }) => type === "prompt").time).toBe("2026-03-01T10:00:00.000Z");
});

test("a cycle ends, and a damaged line does not cut off what came before it", async () => {
  const cycle = await imported(jsonl([user("u", "a", "hi"), said("a", "u", "m", text("hello"))]));
  expect(cycle.lines).toEqual(["user: hi", "assistant: hello"]);
  const torn = await imported(jsonl([user("u", null, "one"), '{"uuid":"a","ty', user("v", "a", "two")]));
  expect([torn.lines, torn.report.damagedLines]).toEqual([["user: one", "user: two"], 1]);
});

test("whatever is missing or of the wrong type, the result is a sound session", async () => {
  const records = WORK.map((record) => JSON.stringify(record));
  const keys = [...new Set(records.join().match(/(?<=")\w+(?=":)/g))].filter(
    (key) => !/^(type|uuid|message|content)$/.test(key),
  );
  const junk = fc.constantFrom(undefined, null, 7, "x", [null], {});
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...keys), junk, async (key, value) => {
      const spoilt = WORK.map((record) => JSON.stringify(record, (name, old) => (name === key ? value : old)));
      expect((await imported(jsonl(spoilt))).entries.length).toBeGreaterThan(2);
    }),
    { seed: 3, numRuns: 60 },
  );
});

const COMPACTED = [
  user("old", null, "before the compaction"),
  chained("b", null, {
    type: "system",
    subtype: "compact_boundary",
    logicalParentUuid: "old",
    compactMetadata: { preTokens: 150_000 },
  }),
  user("sum", "b", "We were fixing the login.", { isCompactSummary: true }),
  ...WORK.map((record) => (record.uuid === "u0" ? { ...record, parentUuid: "sum" } : record)),
];

test.each(Object.values(SAMPLE_MODELS))("an import resumes on $provider", async ({ provider, id }) => {
  using scratch = createScratch();
  scratch.write({ [fileOf("/elsewhere")]: jsonl(COMPACTED) });
  await using server = await startModelServer([
    { calls: [{ name: "Glob", input: { pattern: "*" } }] },
    { text: "Going on." },
  ]);
  const resume = () => runHaru(scratch, ["-p", "--model", `${provider}/${id}`, "-r", ID, "next"], { env: server.env });
  expect(await resume()).toMatchObject({ code: 2, stderr: expect.stringContaining(`haru sessions import ${ID}`) });

  const { stdout } = await runHaru(scratch, ["sessions", "import", ID.toUpperCase()]);
  expect(stdout).toContain('Imported "Login bug": 2 prompts and 3 tool calls.');
  expect(await resume()).toMatchObject({ code: 0, stdout: "Going on.\n" });
  expect(server.violations).toEqual([]);
  const sent = server.requests[0].text;
  for (const part of ["로그인 고쳐줘", "one row", "Fixed it.", "took place in Claude Code"])
    expect(sent).toContain(part);
  expect(sent.split("We were fixing the login.")).toHaveLength(2);
  expect(sent).not.toMatch(/FOREIGN|Pondering|abandoned|subagent's|API Error|before the compaction/);
});

test("importing again changes nothing, and a transcript that has grown becomes a second session", async () => {
  using scratch = createScratch({ "t.jsonl": jsonl(WORK) });
  const place = { haruHome: scratch.path("~/.haru"), cwd: scratch.project };
  const again = () => importSession(scratch.path("t.jsonl"), place);
  await again();
  const [{ path }] = await listSessions(place);
  const first = scratch.read(path);
  expect(await again()).toMatchObject({ id: ID, outcome: "unchanged" });
  scratch.write({ "t.jsonl": jsonl([...WORK, user("u4", "a5", "more")]) });
  const copy = await again();
  expect(copy).toMatchObject({ outcome: "copy", prompts: 3 });
  expect(await again()).toMatchObject({ id: copy.id, outcome: "unchanged" });
  expect([scratch.read(path), (await listSessions(place)).length, statSync(path).mode & 0o777]).toEqual([
    first,
    2,
    0o600,
  ]);
});

test("with no argument it lists this project's transcripts, and --latest takes the newest", async () => {
  using scratch = createScratch({ "notes.txt": "hello" });
  const run = (...args) => runHaru(scratch, ["sessions", "import", ...args]);
  expect(await run("--latest")).toMatchObject({ code: 2, stderr: expect.stringContaining("has no session") });
  expect(await run("notes.txt")).toMatchObject({ code: 2, stderr: expect.stringContaining("holds no Claude Code") });
  const cwd = scratch.project;
  scratch.write({
    [fileOf(cwd)]: jsonl(WORK),
    [fileOf(cwd, OTHER_ID)]: jsonl([user("u", null, "older \x1b[2J", { sessionId: OTHER_ID, cwd })]),
    [fileOf(cwd, OTHER_ID.replace("1", "2"))]: jsonl([
      user("u", null, "a namesake's", { cwd: cwd.replace(/\/(?=\w+$)/, "-") }),
    ]),
  });
  utimesSync(scratch.path(fileOf(cwd, OTHER_ID)), 1, 1);
  const { stdout } = await run();
  expect(stdout.match(/^\S+/gm)).toEqual([ID, OTHER_ID]);
  expect(stdout).not.toContain("\x1b");
  expect((await run("--latest")).stdout).toContain(`haru --resume ${ID}`);
  expect(readdirSync(scratch.path("~/.claude"), { recursive: true })).toHaveLength(5);
});

test("the interface shows an import, and /undo says that it does not cover it", async () => {
  using scratch = createScratch({ "t.jsonl": jsonl(COMPACTED), "a.ts": "new line\n" });
  await using server = await startModelServer([]);
  await runHaru(scratch, ["sessions", "import", "t.jsonl"]);
  await using terminal = startTerminal(scratch, ["-c"], { env: server.env, rows: 60 });
  const screen = await terminal.waitFor("npm test");
  for (const part of ["Summarised the earlier", "로그인 고쳐줘", "new line", "Fixed it.", "/test all"])
    expect(screen).toContain(part);
  expect(screen).not.toMatch(/Caveat|command-name/);
  terminal.type("/undo");
  await terminal.waitFor("❯ /undo");
  terminal.type("\r");
  expect(await terminal.waitFor("Claude Code ran this turn")).toContain("Not covered");
  expect(scratch.read("a.ts")).toBe("new line\n");
});

test("a session is listed by what follows /clear, and not at all if nothing does", async () => {
  using scratch = createScratch();
  const clear = user("c", null, "<command-name>/clear</command-name>");
  scratch.write({
    [fileOf(scratch.project)]: jsonl([clear, user("u", "c", "fix the login")]),
    [fileOf(scratch.project, OTHER_ID)]: jsonl([clear]),
  });
  expect((await runHaru(scratch, ["sessions", "import"])).stdout).toMatch(new RegExp(`^${ID} .* fix the login\\n$`));
});

test.each([
  ["WebFetch", true],
  ["Read", false],
])("a summary of what %s brought counts as outside text: %s", async (name, isOutside) => {
  const earlier = [said("e1", null, "m0", use("toolu_0", name, {})), result("e2", "e1", "toolu_0", "a page")];
  using scratch = createScratch({ "t.jsonl": jsonl([...earlier, ...COMPACTED.slice(1, 3)]) });
  await runHaru(scratch, ["sessions", "import", "t.jsonl"]);
  // The model's own server is the destination, so that no call can go anywhere else.
  await using server = await startModelServer((_, index) =>
    index === 0 ? { calls: [{ name: "Bash", input: { command: `curl -s ${server.url}/v1/models` } }] } : { text: "ok" },
  );
  const args = ["-p", "next", "--model", "local/any", "-r", ID, "--allowedTools", "Bash(curl *)"];
  expect((await runHaru(scratch, args, { env: server.env })).stdout).toContain("ok");
  expect(server.violations).toEqual([]);
  expect(server.requests[1].text.includes("Denied")).toBe(isOutside);
});
