import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InteractiveSession } from "@haru/agent-sdk";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { terminalCommands } from "../../commands/index.ts";
import { formsOf, groupOf, literalsOf, parsePattern } from "../pattern.ts";
import { AREAS, CATALOGUE, KOREAN } from "./index.ts";

const PACKAGES = join(import.meta.dirname, "../../../../..");
const SOURCES = globSync("agent-*/src/**/*.{ts,tsx}", { cwd: PACKAGES })
  .filter((path) => !/\.test\.|\/test-|\/language\//.test(path))
  .map((path) => ({ path, code: readFileSync(join(PACKAGES, path), "utf8").replace(/^\s*(\/\/|\/?\*).*$/gm, "") }));
const ENTRIES = Object.values(CATALOGUE).flatMap((phrases) => Object.entries(phrases));

const isUnknown = (english) => KOREAN(english) === english;
const namesIn = (text) => parsePattern(text).placeholders.map(({ name }) => name);

/** What stands between the parentheses of each call. */
function argumentsOf(name, code) {
  return [...code.matchAll(new RegExp(`\\b${name}\\(`, "g"))].map((call) => {
    const start = call.index + call[0].length;
    let end = start;
    for (let depth = 1; depth > 0; end++) depth += { "(": 1, ")": -1 }[code[end]] ?? 0;
    return code.slice(start, end - 1);
  });
}

/** The strings that an expression can give, with a 2 for each value. */
function stringsIn(expression) {
  const filled = expression
    .replace(/\$\{counted\([^"]*"([^"]+)"\)\}/g, "2 $1s")
    .replace(/counted\([^"]*"([^"]+)"\)/g, '"2 $1s"')
    .replace(/\$\{(?:[^{}]|\{[^{}]*\})*\}/g, "2")
    .replace(/=== "[^"]*"/g, "");
  return [...filled.matchAll(/(["'`])(.*?)\1/g)].map((match) => match[2]).filter((text) => /[a-z]/.test(text));
}

test("every literal that the interface says has a translation", () => {
  const literals = SOURCES.filter(({ path }) => path.startsWith("agent-cli/src/tui/"))
    .flatMap(({ code }) => ["say", "notify", "alert", "keyHintsView"].flatMap((name) => argumentsOf(name, code)))
    .flatMap(stringsIn);
  expect(literals).toEqual(expect.arrayContaining(["Type to filter", "… 2 more lines", "2 of 2 done", "↑↓ move"]));
  expect(literals.filter(isUnknown)).toEqual([]);
});

test("every built-in command's description and group has a translation", async () => {
  using scratch = createScratch();
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env: scratch.env,
    model: scriptedModel([]),
    commands: terminalCommands({ copy: async () => {}, exit() {} }),
  });
  const commands = session.commands;
  await session.close();
  expect(commands.map(({ name }) => name)).toEqual(expect.arrayContaining(["help", "copy", "mcp", "plugin", "skills"]));
  const texts = commands.flatMap(({ description, group }) => (group ? [description, group] : [description]));
  expect(texts.filter(isUnknown)).toEqual([]);
});

test("the words of every phrase still occur in the source", () => {
  const source = SOURCES.map(({ code }) => code).join("\n");
  // The source joins a sentence from parts at its values, plurals and punctuation.
  const runsOf = (english) =>
    literalsOf(parsePattern(english)).flatMap((literal) => literal.split(/\(s\)|[.,:;?] | ?[(`"]/));
  const missing = ENTRIES.flatMap(([english]) =>
    runsOf(english)
      .map((run) => run.replace(/^\W+|\W+$/g, ""))
      .filter((run) => !source.includes(run))
      .map((run) => `${run} (in ${english})`),
  );
  expect(missing).toEqual([]);
});

test("a translation has its phrase's placeholders, and every group that is named exists", () => {
  for (const [english, korean] of ENTRIES) {
    expect(namesIn(korean).sort(), english).toEqual(namesIn(english).sort());
    expect(new Set(namesIn(english)).size, english).toBe(namesIn(english).length);
    const nested = parsePattern(english).placeholders.filter(({ kind }) => kind === "@" || kind === "?");
    expect(Object.keys(CATALOGUE), english).toEqual(expect.arrayContaining(nested.map(groupOf)));
  }
});

test("no particle that depends on the last sound follows a value", () => {
  const particle = /\}["`)]?(을|를|이|가|은|는|과|와|으로|로|이나|나)(?![가-힣])/;
  expect(ENTRIES.filter(([, korean]) => particle.test(korean))).toEqual([]);
});

test("no phrase is in two areas, or is hidden by another pattern", () => {
  const phrases = AREAS.flatMap((area) => Object.keys(area));
  expect(phrases.filter((phrase, index) => phrases.indexOf(phrase) !== index)).toEqual([]);
  const fill = (text, values) => text.replace(/\{[=#?]?(\w+)\}/g, (_, name) => 101 + values.indexOf(name));
  for (const [english, korean] of Object.entries(CATALOGUE.phrase).filter(([key]) => !key.includes("{@"))) {
    const names = namesIn(english);
    for (const form of formsOf(english)) expect.soft(KOREAN(fill(form, names)), english).toBe(fill(korean, names));
  }
});
