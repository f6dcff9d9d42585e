import { FUZZ_TIMEOUT, fuzz } from "@haru/testkit";
import { expect, test } from "vitest";
import { parseFrontMatter } from "./front-matter.ts";

const samples = [
  "name: review\ndescription: Use when: the user asks #1\nallowed-tools: Read, Bash(git:*)\nargument-hint: [pr] [base]",
  "description: >-\n  Two lines\n  of text\ntools: [Read, 'a b']\npaths:\n  - *.ts\n  - src/**/*.{ts,tsx}",
  "description: Examples:\nuser: 고쳐 줘\nassistant: yes\n  tools: Read\nmodel: sonnet",
  "base: &base\n  a: 1\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{ type: command, <<: *base }]",
  '{ name: x, "disable-model-invocation": true }\n# a comment\ndisallowedTools: Write\ndisallowedTools: [Edit]',
].map((fields) => `---\n${fields}\n---\n\n# Body\n`);
const words = [
  ..."[]{}\"'#|>&*!?,-:\t",
  ": ",
  "- ",
  "\n",
  "\n  ",
  "\r\n",
  "\n---\n",
  "&a ",
  "*a",
  "!!binary ",
  "\nk: ",
  "\ndescription:",
  "\ntools:",
];

test("any front matter gives fields that can be stored, and a body", { timeout: FUZZ_TIMEOUT }, async () => {
  const read = async (text) => {
    const { data, body } = await parseFrontMatter(text);
    expect([JSON.stringify(data)[0], typeof body]).toEqual(["{", "string"]);
  };
  await fuzz({ samples, words, runs: 500, read });
});
