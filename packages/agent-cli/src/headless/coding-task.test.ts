import { createScratch, runHaru, startModelServer } from "@haru/testkit";
import { describe, expect, test } from "vitest";

const PROJECT = {
  "AGENTS.md": "Run the tests with sh test.sh.\n",
  "add.sh": "add() { echo $(($1 - $2)); }\n",
  "test.sh": '. ./add.sh\n[ "$(add 40 2)" = 42 ] && echo "PASS $(add 40 2)"\n',
  "dot.png": Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  ),
};

const BUG_FIX = [
  {
    reasoning: "Find it first.",
    text: "Looking.",
    calls: [
      { name: "Grep", input: { pattern: "add\\(\\)", output_mode: "content" } },
      { name: "Glob", input: { pattern: "*.sh" } },
      { name: "Read", input: { file_path: "add.sh" } },
      { name: "Read", input: { file_path: "dot.png" } },
    ],
  },
  {
    reasoning: "The sign is wrong.",
    calls: [
      { name: "Edit", input: { file_path: "add.sh", old_string: "$1 - $2", new_string: "$1 + $2" } },
      { name: "Write", input: { file_path: "메모.txt", content: "값=漢😀\n" } },
      { name: "Bash", input: { command: "sh test.sh" } },
    ],
    chunkBytes: 7,
  },
  { text: "Fixed: 값=漢😀", chunkBytes: 1 },
];

describe.each(["sdk", "http"])("over the %s backend", (backend) => {
  test.each(["anthropic/claude-sonnet-5-6", "gpt-6.2-sol", "gemini-4-hydrogen", "local/small"])(
    "%s fixes a bug",
    async (model) => {
      using scratch = createScratch(PROJECT);
      await using server = await startModelServer(BUG_FIX);
      const args = ["-p", "Fix the test", "--model", model, "--permission-mode", "bypassPermissions"];
      const run = await runHaru(scratch, args, { env: { ...server.env, HARU_LLM_BACKEND: backend } });

      expect(server.violations).toEqual([]);
      expect(run).toMatchObject({ code: 0, stdout: "Fixed: 값=漢😀\n" });
      expect(run.stderr).toContain("Bash(sh test.sh)");
      expect(scratch.read("add.sh")).toBe("add() { echo $(($1 + $2)); }\n");
      expect(scratch.read("메모.txt")).toBe("값=漢😀\n");
      const [first, second, third] = server.requests.map((request) => request.text);
      expect(first).toContain("Run the tests with sh test.sh.");
      expect(second).toContain("add.sh:1:add()");
      expect(third).toContain("PASS 42");
    },
  );
});

test("the first request, with every built-in tool, is under 9.5 KB", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([{ text: "hi" }]);
  await runHaru(scratch, ["-p", "hi"], { env: server.env });
  expect(Buffer.byteLength(server.requests[0].text)).toBeLessThan(9500);
});

test("a cut stream runs nothing, and its retry runs the call once", async () => {
  using scratch = createScratch();
  const reply = { text: "Counting.", calls: [{ name: "Bash", input: { command: "echo x >> count" } }] };
  await using server = await startModelServer([{ ...reply, fault: "cut" }, reply, { text: "Counted." }]);
  const run = await runHaru(scratch, ["-p", "count", "--dangerously-skip-permissions"], { env: server.env });
  expect(run).toMatchObject({ code: 0, stdout: "Counted.\n", stderr: expect.stringMatching(/Retrying in \d+ s/) });
  expect(scratch.read("count")).toBe("x\n");
  expect(server.violations).toEqual([]);
});

test.each(["claude-sonnet-5-6", "gpt-6.2-sol", "local/small"])(
  "%s: cut-off arguments are not run, and the conversation goes on",
  async (model) => {
    using scratch = createScratch({ "a.txt": "whole\n" });
    const calls = [
      { name: "Write", rawArguments: '{"file_path":"a.txt","content":"hal' },
      { name: "Write", rawArguments: "" },
    ];
    await using server = await startModelServer([{ calls }, { text: "Sorry." }]);
    const args = ["-p", "write", "--model", model, "--permission-mode", "acceptEdits"];
    expect(await runHaru(scratch, args, { env: server.env })).toMatchObject({ code: 0, stdout: "Sorry.\n" });
    expect(scratch.read("a.txt")).toBe("whole\n");
    expect(server.violations).toEqual([]);
  },
);
