import { existsSync, statSync } from "node:fs";
import { NO_USAGE, openSession, textBlock } from "@haru/agent-sdk";
import { createScratch, runHaru } from "@haru/testkit";
import { expect, test } from "vitest";

const PROMPT = "고쳐\u001b]0;title\u0007 it\nplease\u202e\u009b";
const OUTPUT = `\`\`\`\n${"line\n".repeat(50_000)}the end`;

async function save(scratch, options = {}) {
  const session = await openSession({ cwd: scratch.project, haruHome: scratch.path("~/.haru"), warn() {}, ...options });
  const content = [textBlock("Looking."), { type: "tool_call", id: "c", name: "Bash", input: { command: "ls" } }];
  for (const body of [
    { type: "prompt", message: { role: "user", source: "user", content: [textBlock(PROMPT)] } },
    {
      type: "reply",
      durationMs: 1,
      message: { role: "assistant", model: "t/m", stop: "tool_calls", usage: NO_USAGE, content },
    },
    {
      type: "result",
      message: { role: "tool", callId: "c", name: "Bash", isError: false, content: [textBlock(OUTPUT)] },
    },
  ]) {
    session.timeline.append(body);
  }
  if (!options.staysOpen) session.close();
  return { ...session, id: session.timeline.sessionId };
}

const sessions = (scratch, ...args) => runHaru(scratch, ["sessions", ...args]);

test("list gives one printable line for each session, of this project or of all", async () => {
  using scratch = createScratch();
  const { id } = await save(scratch, { name: "fix" });
  await save(scratch, { cwd: "/other" });
  expect((await sessions(scratch, "list")).stdout).toMatch(
    new RegExp(`^${id}  [\\d-]+ [\\d:]+  \\[fix]  고쳐 it please\n$`),
  );
  const all = (await sessions(scratch, "list", "--all", "--json")).stdout.trimEnd().split("\n");
  expect(all.map((line) => JSON.parse(line).firstPrompt)).toEqual([PROMPT, PROMPT]);
});

test("show shortens output; export keeps all of it, privately, and overwrites nothing", async () => {
  using scratch = createScratch({ "mine.md": "mine" });
  const { id, timeline } = await save(scratch);
  const shown = (await sessions(scratch, "show", id)).stdout;
  expect(shown).toContain('## You\n\n고쳐 it\nplease\n\n## haru\n\nLooking.\n\n**Bash**\n\n```\n{"command":"ls"}');
  expect(shown).not.toContain("the end");

  await sessions(scratch, "export", id, "out.md");
  expect(scratch.read("out.md")).toContain(`\`\`\`\`\n${OUTPUT}\n\`\`\`\``);
  expect(statSync(scratch.path("out.md")).mode & 0o777).toBe(0o600);

  const lines = (await sessions(scratch, "export", id, "--format", "jsonl")).stdout.trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual(timeline.all);
  expect(lines.join("")).not.toMatch(/[\p{Cc}\u202e]/u);

  expect(await sessions(scratch, "export", id, "mine.md")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("exists"),
  });
  expect(scratch.read("mine.md")).toBe("mine");
});

test("delete waits for the session to be closed", async () => {
  using scratch = createScratch();
  const { path, close } = await save(scratch, { name: "fix", staysOpen: true });
  expect(await sessions(scratch, "delete", "fix")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is open"),
  });
  close();
  expect([(await sessions(scratch, "delete", "fix")).code, existsSync(path)]).toEqual([0, false]);
});

test.each([["show", "nothing"], ["delete"], ["list", "--bad"]])("sessions %s %s is a usage error", async (...args) => {
  using scratch = createScratch();
  expect(await sessions(scratch, ...args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(/\w/) });
});
