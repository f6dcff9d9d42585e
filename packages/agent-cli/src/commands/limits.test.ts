import { readdirSync } from "node:fs";
import { createScratch, runHaru, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";

const MODEL = "anthropic/claude-sonnet-5-6";
const bash = (command) => ({ name: "Bash", input: { command } });

async function ask(scratch, server, ...args) {
  const flags = ["-p", "--output-format", "json", "--permission-mode", "bypassPermissions"];
  const { code, stdout, stderr } = await runHaru(scratch, [...flags, ...args], { env: server.env });
  expect(server.violations).toEqual([]);
  return { code, stderr, ...JSON.parse(stdout) };
}

test("a model that repeats itself is nudged, then made to answer, and /trace tells of it later", async () => {
  using scratch = createScratch();
  // The output is long enough to be saved under a new name each time.
  await using server = await startModelServer(({ body }) =>
    body.tool_choice?.type === "none" ? { text: "I am stuck." } : { calls: [bash("seq 9000")] },
  );
  expect((await ask(scratch, server, "--model", MODEL, "go")).code).toBe(1);
  const nudged = server.requests.map(({ text }) => text.includes("same Bash call 3 times"));
  expect(nudged).toEqual([false, false, false, true, true, true, true]);
  expect(server.requests[1].text).toMatch(/Read \S+\.txt/);

  const { result } = await ask(scratch, server, "-c", "/trace");
  expect(result.match(/^permission +Bash\(seq 9000\): allowed/gm)).toHaveLength(6);
  expect(result).toContain("Stopped: the same Bash call gave the same result 6 times.");
});

test("a cap stops a model of unknown price with no last request, and says what it assumed", async () => {
  using scratch = createScratch();
  await using server = await startModelServer((_, n) => ({
    calls: [bash(`echo ${n}`)],
    usage: { input: 20_000, output: 0 },
  }));
  const { code, stderr } = await ask(
    scratch,
    server,
    "--model",
    "anthropic/claude-next",
    "--max-budget-usd",
    "0.5",
    "go",
  );
  expect([code, server.requests.length]).toEqual([1, 3]);
  expect(stderr).toContain("assumed $10 a million");
  expect((await ask(scratch, server, "-c", "/cost")).result).toMatch(/claude-next: cost unknown\n60,000 input/);
});

test("the summary holds what edits and commands did, and an unsaved session leaves nothing behind", async () => {
  using scratch = createScratch({ "old.txt": "old" });
  const write = { name: "Write", input: { file_path: "src/new.txt", content: "a\nb\n" } };
  await using server = await startModelServer([
    { calls: [write, bash("seq 9000; rm old.txt; false")] },
    { text: "All tests pass." },
  ]);
  const { summary } = await ask(scratch, server, "--model", MODEL, "--no-session-persistence", "go");
  expect(summary.files).toEqual([
    { path: "old.txt", change: "deleted" },
    { path: "src/new.txt", change: "created", added: 2, removed: 0 },
  ]);
  expect(summary.commands).toEqual([{ command: "seq 9000; rm old.txt; false", exitCode: 1 }]);
  expect([readdirSync(scratch.home), readdirSync(scratch.env.TMPDIR)]).toEqual([[], []]);
});
