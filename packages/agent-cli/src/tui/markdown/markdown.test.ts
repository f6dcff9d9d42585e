import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, onTestFinished, test, vi } from "vitest";
import { createTheme } from "../theme.ts";
import { streamRenderer } from "./markdown.ts";
import { createMarkdown } from "./marked-markdown.ts";

const theme = createTheme({});
const markdown = createMarkdown(theme);
const plain = (source, width = 40) => markdown.render(source, width).map(stripVTControlCharacters);

test("emphasis works next to CJK text, and code spans keep their asterisks", () => {
  const [line] = markdown.render("**설정(config)**을 **「完了」**です `**a:b**` :smile: a < b && c", 80);
  expect(line).toBe(
    `${theme.strong("설정(config)")}을 ${theme.strong("「完了」")}です ${theme.code("**a:b**")} :smile: a < b && c`,
  );
});

test.each([
  "2*3*4",
  "a*b + c*d",
  "x**2 + y**2",
  "(a+b)*(c+d)*2",
  "__init__.py",
  "pkg/__init__.py calls __name__ and self.__dict__",
  "src/*.ts and lib/*.js",
  "*.ts or src/*.js",
  "src/**/*.ts and lib/**/*.js",
  "**/*.test.*",
])("the markers in %s are text", (source) => {
  expect(markdown.render(source, 80)).toEqual([source]);
});

test("ordinary emphasis stays", () => {
  expect(markdown.render("**see __init__.py**", 80)).toEqual([theme.strong("see __init__.py")]);
  expect(plain("*a*, _b_. (**c**) **d**/**e** **.env** **src/** __two words__ API**설정** ***f***", 80)).toEqual([
    "a, b. (c) d/e .env src/ two words API설정 f",
  ]);
});

test("lists wrap by cells under their own text", () => {
  expect(plain("9. 설정 파일을 고쳐 주세요\n10. b\n    - [x] c\n\n> quoted", 16)).toEqual([
    "9. 설정 파일을",
    "   고쳐 주세요",
    "10. b",
    "    ◦ [x] c",
    "",
    "│ quoted",
  ]);
});

test("code has no margin and no inserted line breaks", () => {
  const code = [`curl ${"x".repeat(200)} &amp;`, "cat <<END", "", "  two", "END"];
  expect(plain(["```sh", ...code, "```"].join("\n"))).toEqual(code);
});

test("a table lines up and fits at every width", () => {
  const table = `| 설정 | b | c |\n|---|--:|---|\n| ｶﾅ ${"한".normalize("NFD")} | 👩‍👩‍👧 | ${"긴 설명 ".repeat(9)}|`;
  for (let width = 20; width <= 120; width++) {
    const lines = plain(table, width);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
    expect(new Set(lines.map((line) => stringWidth(line.replace(/[│┼][^│┼]*$/, "")))).size).toBe(1);
  }
});

test("character references cannot make control sequences", () => {
  const lines = markdown.render("&#27;]0;x&#7; &#x9b;2J &#x202e; [a](&#27;c) ![&#27;c](b)", 80);
  expect(lines.join("").replaceAll("\x1b[4m", "").replaceAll("\x1b[24m", "")).not.toMatch(/[\p{Cc}\u202e]/u);
});

test("however a reply is cut into deltas, it ends up as if rendered whole", async () => {
  const source =
    "# Title\n\nsame\n\nsame\n\n1. a\n\n2. b\n   - c\n\n```ts\nlet a;\n\nlet b;\n```\nSetext\n---\n\n| a |\n|---|\n| 1 |\n\nend";
  const property = fc.property(fc.array(fc.nat(source.length)), (cuts) => {
    const renderStream = streamRenderer(markdown, 40);
    for (const cut of cuts.toSorted((a, b) => a - b)) renderStream(source.slice(0, cut));
    expect(renderStream(source).lines).toEqual(markdown.render(source, 40));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("finished blocks are rendered once", () => {
  const rendered = [];
  const render = (source, width) => rendered.push(source) && markdown.render(source, width);
  const renderStream = streamRenderer({ ...markdown, render }, 40);
  for (const source of ["one\n\ntwo\n", "one\n\ntwo\nmore"]) renderStream(source);
  expect(rendered).toEqual(["one\n\n", "two\n", "two\nmore"]);
});

test("code in a list has no margin either", () => {
  const command = `curl ${"x".repeat(200)}`;
  expect(plain(`1. Run:\n   \`\`\`sh\n   ${command}\n   \`\`\`\n2. Done`)).toEqual([
    "1. Run:",
    "",
    command,
    "",
    "2. Done",
  ]);
});

test("code is coloured by the theme, line by line, and its text is untouched", () => {
  // marked-terminal colours only for a terminal.
  vi.stubEnv("FORCE_COLOR", "1");
  onTestFinished(() => vi.unstubAllEnvs());
  const dark = createTheme({ COLORTERM: "truecolor" }, "dark");
  expect(createMarkdown(dark).render("```ts\nreturn 1 /* a\n  b */\n```", 10)).toEqual([
    `${dark.keyword("return")} ${dark.number("1")} ${dark.muted("/* a")}`,
    dark.muted("  b */"),
  ]);
});

test("a link shows where it leads", () => {
  expect(plain("[docs](https://a.test/x) <https://b.test>", 80)).toEqual(["docs (https://a.test/x) https://b.test"]);
});

test("without colour, marks say what styles would", () => {
  const bare = createMarkdown(createTheme({ NO_COLOR: "1" }));
  expect(bare.render("```sh\nls\n```", 40)).toEqual(["```sh", "ls", "```"]);
  expect(bare.render("## Title\n\nRun `ls`, ~~not rm~~.", 40)).toEqual(["## Title", "", "Run `ls`, ~~not rm~~."]);
});

test("nested lists fit at every width, and lose nothing", () => {
  const text = `설정 ｶﾅ ${"한".normalize("NFD")} 👩‍👩‍👧 ${"漢".repeat(30)}`;
  const source = Array.from({ length: 9 }, (_, depth) => `${"   ".repeat(depth)}1. ${text}`).join("\n");
  for (let width = 20; width <= 120; width++) {
    const lines = plain(source, width);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
    expect(lines.join("").replaceAll(" ", "").normalize()).toBe(source.replace(/\s/g, "").normalize());
  }
});

test("nesting too deep for the parser is shown as it was written", () => {
  expect(plain(`${">".repeat(30_000)} end`).at(-1)).toMatch(/end$/);
});

test.each(["*a ", "**a ", "_a ", "~~a "])(
  "after thousands of unclosed %j, markers stay as they were written",
  (open) => {
    const source = `**first**\n\n${open.repeat(4_000)}\n\n**last**`;
    expect(plain(source, 100_000)).toEqual(["first", "", open.repeat(4_000).trim(), "", "**last**"]);
    expect(plain("**next**")).toEqual(["next"]);
  },
);

test("emphasis nested thousands deep is only partly parsed", () => {
  expect(plain(`${"*a ".repeat(1_000)}${"a* ".repeat(1_000)}`, 100_000)[0]).toContain("*a ".repeat(900));
});

test("a long paragraph of ordinary markers keeps all of its emphasis", () => {
  const lines = plain("**name**: snake_case_name is a * b\n".repeat(500), 80);
  expect(lines).toEqual(Array(500).fill("name: snake_case_name is a * b"));
});

const repeated = (line) => Array.from({ length: 200 }, (_, index) => line(index + 100)).join("");

test.each([
  ["code block", `\`\`\`ts\n${repeated((n) => `  let value${n} = "설정";\n${n % 7 ? "" : "\n\n"}`)}\`\`\`\n`],
  ["list", repeated((n) => `${n}. item **${n}** of the list\n`)],
  ["nested list", `- top\n  - middle\n${repeated((n) => `    - item ${n} of the list\n`)}- next\n`],
  ["code block in a list", `1. Run:\n   \`\`\`\n${repeated((n) => `   - not an item ${n} here\n`)}   \`\`\`\n`],
  ["table", `| a | b |\n|---|---|\n${repeated((n) => `| ${n} | 설정 파일 and more |\n`)}`],
  ["quote", repeated((n) => `> line ${n} of the quote\n`)],
])("a long open %s streams as if whole, parsing only its last lines", (_, block) => {
  let longest = 0;
  const measured = (name) => (source, width) => {
    longest = Math.max(longest, source.length);
    return markdown[name](source, width);
  };
  const counting = Object.fromEntries(["render", "finishedLength", "opening"].map((name) => [name, measured(name)]));
  const renderStream = streamRenderer(counting, 40);
  for (let end = 0; end < block.length; end += 97) renderStream(block.slice(0, end));
  expect(renderStream(block).lines).toEqual(markdown.render(block, 40));
  expect(longest).toBeLessThan(block.length / 3);

  const source = `${block}\nThe end.\n`;
  expect(renderStream(source)).toEqual({ finished: `${block}\n`, lines: markdown.render(source, 40) });
});
