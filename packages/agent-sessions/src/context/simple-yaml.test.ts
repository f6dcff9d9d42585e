import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readSimple } from "./simple-yaml.ts";

test.each([
  [" Read, Grep", "Read, Grep"],
  [' [Read, "a b", 2]', ["Read", "a b", 2]],
  ["\n- Bash(git:*)\n- 'x'\n", ["Bash(git:*)", "x"]],
  ["\n  version: 1.2.3\n  beta: true", { version: "1.2.3", beta: true }],
  [" >-\n  One: 1\n  two", "One: 1 two"],
  [" |\n  One\n  two\n", "One\ntwo\n"],
])("%j needs no parser", (rest, value) => {
  expect(readSimple(rest)).toEqual(value);
});

test("whatever it reads, the YAML parser reads the same way", async () => {
  const atoms = [
    "a",
    "b c",
    "값",
    "true",
    "Null",
    "1",
    "1.5",
    ".",
    ":",
    ": ",
    " #",
    ",",
    "'",
    '"',
    '"q"',
    " ",
    "\t",
    "]",
    "*",
  ];
  const text = fc.array(fc.constantFrom(...atoms), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));
  const line = fc.tuple(fc.constantFrom("\n", "\n  ", "\n  ", "\n   "), fc.constantFrom("", "- ", "k: ", "j: "), text);
  const head = fc.oneof(
    fc.constantFrom("", " |", " >", " >-"),
    text.map((value) => ` ${value}`),
    text.map((value) => ` [${value}]`),
  );
  let read = 0;
  const property = fc.property(head, fc.array(line, { maxLength: 2 }), (start, lines) => {
    const rest = start + lines.flat().join("");
    const value = readSimple(rest);
    if (value === undefined) return;
    read++;
    expect(value).toEqual(parse(`key:${rest}\n`).key);
  });
  await fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(read).toBeGreaterThan(200);
});
