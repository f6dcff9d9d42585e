import { estimateTokens, textBlock } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { calling, startSession } from "./skills/test-session.ts";

const FILES = {
  "a.ts": "one\ntwo\nthree\nfour\n",
  "a b.md": "spaced",
  문서: "document",
  [`${"회의록".normalize("NFD")}.md`]: "minutes",
  "src/[id].tsx": "route",
  "example.com": "domain",
  "9.41\u202fAM.md": "screenshot",
  [`자료/${"일정".normalize("NFD")}.md`]: "agenda",
};
const subjects = ({ entries }) =>
  entries.filter(({ type }) => type === "invocation").map(({ subject }) => subject.normalize());

test.each([
  ["@a.ts and @./a.ts", ["a.ts"]],
  ['see @"a b.md"를, (@a.ts).', ["a b.md", "a.ts"]],
  ["@a\\ b.md,@src/[id].tsx?", ["a b.md", "src/[id].tsx"]],
  ["@a.ts를 @문서에서는 @회의록.md랑", ["a.ts", "문서", "회의록.md"]],
  ['@"9.41 AM.md"', ["9.41\u202fAM.md"]],
  ["@자료/일정.md를", ["자료/일정.md"]],
  ["@a.ts's", ["a.ts"]],
  ["@a.ts:3:1", ["a.ts"]],
  ["@src/", ["**/* in src"]],
  ["me@example.com @문서화 @src/없음 @src/이 @a.tsx @nobody @. @ @/", []],
  ["`@a.ts` and ``x @a.ts``\n```\n@a.ts\n```\n@문서", ["문서"]],
])("%j mentions %j", async (prompt, expected) => {
  using scratch = createScratch(FILES);
  await using test = await startSession(scratch);
  await test.session.send(prompt);
  expect(subjects(test.session)).toEqual(expected);
  expect(test.sent()).toContain(prompt);
});

test("lines, folders and images are attached as what they are", async () => {
  const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  using scratch = createScratch({ ...FILES, "dot.png": Buffer.from(png, "base64") });
  await using test = await startSession(scratch);
  await test.session.send("@a.ts#L2-3을 @src @dot.png");
  expect(test.sent().match(/\b(one|two|three|four)$/gm)).toEqual(["two", "three"]);
  expect(test.sent()).toContain("src/[id].tsx");
  expect(test.requests[0].messages.at(-1).content.at(-1).type).toBe("image");
});

// Elsewhere, the file system takes both Unicode forms for one name.
test.runIf(process.platform === "linux").each([
  [`@${"값".normalize("NFD")}`, /DECOMPOSED/],
  ["@값", /\tCOMPOSED/],
  ['@"a\u202fb"', /NARROW/],
  ['@"a b"', /was not attached.*(?=.*a\\u202fb)(?=.*a\\u00a0b)/],
])("among look-alikes, %j is the exact name or an error that names both", async (prompt, expected) => {
  const twins = { 값: "COMPOSED", ["값".normalize("NFD")]: "DECOMPOSED", "a\u202fb": "NARROW", "a\u00a0b": "WIDE" };
  using scratch = createScratch(twins);
  await using test = await startSession(scratch);
  await test.session.send(prompt);
  expect(test.sent()).toMatch(expected);
});

test("a mentioned file counts as read", async () => {
  using scratch = createScratch(FILES);
  const edit = calling("Edit", { file_path: "a.ts", old_string: "two", new_string: "2" });
  await using test = await startSession(scratch, { permissionMode: "acceptEdits" }, [edit]);
  await test.session.send("fix @a.ts");
  expect(scratch.read("a.ts")).toBe("one\n2\nthree\nfour\n");
});

test("rules and approvals hold, and a refusal does not fail the prompt", async () => {
  using scratch = createScratch({ "no.txt": "HIDDEN", ".env": "HIDDEN", "~/far.txt": "FAR" });
  const approve = async ({ subject }) => ({ allow: subject.endsWith("far.txt") });
  await using test = await startSession(scratch, { disallowedTools: ["Read(no.txt)"], approve });
  expect((await test.session.send("@no.txt @.env @~/far.txt")).end).toEqual({ reason: "completed" });
  expect(test.sent().match(/HIDDEN|FAR|@\S+ was not attached/g)).toEqual([
    "@no.txt was not attached",
    "@.env was not attached",
    "FAR",
  ]);
});

test("an extension's names can be mentioned, and may fail", async () => {
  using scratch = createScratch();
  const mentions = () => [
    { name: "db:users://1", attach: async () => ({ topic: "resource", content: [textBlock("ROW")] }) },
    { name: "down", attach: () => Promise.reject(new Error("No answer.")) },
  ];
  await using test = await startSession(scratch, { extensions: [() => ({ mentions })] });
  await test.session.send("@db:users://1을 @down.");
  expect(test.sent()).toContain("ROW");
  expect(test.notices).toEqual(["@down was not attached: No answer."]);
});

test.each([
  ["small", 20],
  ["A line of some text.\n".repeat(1000), 4],
])("mentions are bounded in number and size: %#", async (text, attached) => {
  const names = Array.from({ length: 30 }, (_, n) => `f${n}.txt`);
  using scratch = createScratch(Object.fromEntries(names.map((name) => [name, text])));
  await using test = await startSession(scratch);
  await test.session.send(names.map((name) => `@${name}`).join(" "));
  expect(subjects(test.session)).toEqual(names.slice(0, attached));
  expect(estimateTokens(test.sent())).toBeLessThan(30_000);
  expect(test.sent()).toContain(`Read what you need: @f${attached}.txt`);
});
