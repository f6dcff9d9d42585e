import { once } from "node:events";
import { createScratch, finished, runHaru, spawnHaru, startModelServer } from "@haru/testkit";
import { describe, expect, test } from "vitest";

const linesOf = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const FORMATS = [
  { format: ["json"], parse: (stdout) => [JSON.parse(stdout)] },
  { format: ["json", "--verbose"], parse: JSON.parse },
  { format: ["stream-json"], parse: linesOf },
];
const BIG = "값".repeat(700_000);
const read = { name: "Read", input: { file_path: "a.txt" } };

describe.concurrent.each(FORMATS)("$format", ({ format, parse }) => {
  const args = ["-p", "go", "--output-format", ...format];

  test.each([
    { name: "a bad key", script: [{ error: "auth" }], code: 1, result: { api_error_status: 401 } },
    {
      name: "spent retries",
      script: () => ({ error: "rate_limit", retryAfterSeconds: 0 }),
      code: 1,
      result: { api_error_status: 429 },
    },
    {
      name: "the turn limit",
      flags: ["--max-turns", "1"],
      script: [{ calls: [read] }, { text: "Unfinished." }],
      code: 1,
      result: { subtype: "error_max_turns", terminal_reason: "max_turns" },
    },
    {
      name: "a call that needs approval",
      script: [{ calls: [{ name: "Bash", input: { command: "touch b" } }] }, { text: "I could not." }],
      code: 0,
      result: { permission_denials: [{ tool_name: "Bash" }] },
    },
    { name: "bad settings", flags: ["--settings", "none.json"], code: 2, result: { session_id: "" } },
    { name: "an unknown session", flags: ["-r", "none"], code: 2, result: { errors: [expect.any(String)] } },
  ])("$name ends in one result", async ({ flags = [], script = [], code, result }) => {
    using scratch = createScratch({ "a.txt": "a" });
    await using server = await startModelServer(script);
    const run = await runHaru(scratch, [...args, ...flags], { env: server.env });
    const messages = parse(run.stdout);
    expect(messages.filter(({ type }) => type === "result")).toEqual([messages.at(-1)]);
    expect(messages.at(-1)).toMatchObject({ ...result, is_error: code !== 0 });
    expect(run.code).toBe(code);
  });

  test("a silent stdin does not hold it up", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([{ text: "ok" }]);
    const run = await finished(spawnHaru(scratch, args, { env: server.env }));
    expect(parse(run.stdout).at(-1).result).toBe("ok");
    expect(run.stderr).toContain("--stdin");
  });

  test("a slow reader gets every byte", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([{ text: BIG }]);
    const child = spawnHaru(scratch, args, { env: { ...server.env, FORCE_COLOR: "1" } });
    child.stdin.end();
    const chunks = [];
    for await (const chunk of child.stdout) {
      chunks.push(chunk);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    expect(parse(Buffer.concat(chunks).toString()).at(-1).result === BIG).toBe(true);
  });

  test("a reader that quits ends the run quietly", async () => {
    using scratch = createScratch();
    await using server = await startModelServer([{ text: BIG }]);
    const child = spawnHaru(scratch, args, { env: server.env });
    child.stdin.end();
    let stderr = "";
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
    });
    child.stdout.once("data", () => child.stdout.destroy());
    await once(child, "close");
    expect(child.exitCode).toBe(141);
    expect(stderr).toMatch(/^(Interrupted\.\n)?$/);
  });
});
