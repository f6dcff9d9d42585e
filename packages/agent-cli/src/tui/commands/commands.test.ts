import { statSync } from "node:fs";
import { createScratch, startModelServer, startTerminal } from "@haru/testkit";
import { expect, test } from "vitest";
import { codeBlocksOf } from "./code-blocks.ts";

const KEY = "sk-test-0123456789abcdef";
const HEREDOC = `cat <<'END' > ${"long/".repeat(40)}file\n\tindented  \nEND`;
const READY = "Ask for a change";

test.each([
  ["tabs in a list", "1. Add:\n   ```make\n   all:\n   \tcc a.c\n   ```", ["all:\n\tcc a.c"]],
  ["a fence inside a longer one", "````md\n```js\nx\n```\n````\n~~~\ny\n~~~", ["```js\nx\n```", "y"]],
  ["a quotation", "> ```\n> a > b\n>\n> ```", ["a > b\n"]],
  ["a reply that was cut off", "```sh\nls", ["ls"]],
  ["code within a line", "```not a fence``` here\ntext", []],
])("code is copied as written, with %s", (_, markdown, expected) => {
  expect(codeBlocksOf(markdown).map(({ code }) => code)).toEqual(expected);
});

test("/copy gives the exact source of a code block or of an earlier reply", async () => {
  using scratch = createScratch();
  const replies = [{ text: "**첫째** reply" }, { text: `Run:\n\n\`\`\`sh\n${HEREDOC}\n\`\`\`\n\nThat is all.` }];
  await using server = await startModelServer(replies);
  // Over SSH only the terminal is asked, so the test leaves this machine's clipboard alone.
  await using terminal = startTerminal(scratch, ["one"], { columns: 80, env: { ...server.env, SSH_TTY: "test" } });
  await terminal.waitFor(/첫째.*◇/s);
  terminal.type("two\r");
  await terminal.waitFor(/That is all.*◇/s);
  terminal.type("/copy\r");
  await terminal.waitFor("The whole reply");
  terminal.type("２");
  await terminal.waitFor("Copied 3 lines");
  terminal.type("/copy 2\r");
  await terminal.waitFor("Copied 1 line");
  expect(terminal.copied()).toEqual([HEREDOC, "**첫째** reply"]);
  terminal.type("/quit\r");
  expect(await terminal.exited).toBe(0);
});

test("/login stores a key unseen and switches to it, and /model's filter works under the Korean layout", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([{ text: "From OpenAI." }], { apiKey: KEY });
  const { OPENAI_API_KEY: _, ...env } = server.env;
  await using terminal = startTerminal(scratch, [], { env });
  await terminal.waitFor(READY);
  terminal.type("/login\r");
  await terminal.waitFor("2  OpenAI");
  terminal.type("2");
  await terminal.waitFor("enter continues");
  terminal.type(`\x1b[200~${KEY}\n\x1b[201~`);
  await terminal.waitFor(`${KEY.length} characters`);
  const { column, row } = terminal.find("•");
  expect(terminal.cursor()).toEqual({ column: column + KEY.length, row, visible: true });
  terminal.type("\r");
  await terminal.waitFor("The model is now openai/gpt-6.2-sol");

  terminal.type("/model\r");
  await terminal.waitFor("❯ ✓ openai/gpt-6.2-sol");
  terminal.type("ㅣㅕㅜㅁ\r");
  await terminal.waitFor("Keep openai/gpt-6-luna");
  terminal.type("\r");
  await terminal.waitFor("The model is now openai/gpt-6-luna");
  terminal.type("hello\r");
  await terminal.waitFor("From OpenAI.");

  expect([server.requests[0].body.model, server.violations]).toEqual(["gpt-6-luna", []]);
  expect(statSync(scratch.path("~/.haru/credentials.json")).mode & 0o777).toBe(0o600);
  expect(terminal.raw()).not.toContain("0123456789");
});

test("an approval is refused with a comment, and the model's question is answered in one's own words", async () => {
  using scratch = createScratch();
  const options = ["SQLite", "Postgres"].map((label) => ({ label, description: `Use ${label}` }));
  const questions = [{ question: "Which database?", header: "Database", multiSelect: true, options }];
  await using server = await startModelServer([
    { calls: [{ name: "Bash", input: { command: "touch db" } }] },
    { calls: [{ name: "AskUserQuestion", input: { questions } }] },
    { text: "Noted." },
  ]);
  await using terminal = startTerminal(scratch, ["go"], { env: server.env });
  await terminal.waitFor("tab  No, with a comment");
  terminal.type("\t먼저 물어봐\r");
  expect((await terminal.waitFor("tab to write")).match(/Which database\?/g)).toHaveLength(1);
  terminal.type("\x1b[B \t그리고 Redis\r");
  await terminal.waitFor("Noted.");
  expect(server.requests[1].text).toContain("먼저 물어봐");
  expect(server.requests[2].text).toContain("SQLite, 그리고 Redis");
  expect([statSync(scratch.path("db"), { throwIfNoEntry: false }), server.violations]).toEqual([undefined, []]);
});
