import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fillTemplate } from "./template.ts";

const variable = (name) => (name === "DIR" ? "/a b" : undefined);
const fill = (body, args) => fillTemplate(body, { args, argumentNames: ["city", "days"], variable });
const shown = (body, args) =>
  fill(body, args)
    .map((piece) => piece.text ?? `<${piece.command}>`)
    .join("");

test.each([
  ["[$ARGUMENTS]", `a  "b c" $& $1`, `[a  "b c" $& $1]`],
  ["$ARGUMENTS[1] $0 $ARGUMENTS[5]", `a "b c"`, "b c a $ARGUMENTS[5]"],
  ["Go.", "now", "Go.\n\nARGUMENTS: now"],
  ["Go.", "", "Go."],
  ["$city-guide/$days/$other $ARGUMENTS", "서울", "서울-guide//$other 서울"],
  ["$0|$1|$ARGUMENTS", "don't won't", "don't|won't|don't won't"],
  ["awk '{print $2}' costs $0.50 $ARGUMENTS", "a", "awk '{print $2}' costs $0.50 a"],
  ["\\$0 \\$ARGUMENTS \\$HOME", "", "$0 $ARGUMENTS \\$HOME"],
  [`\${DIR}/x \${OTHER}`, "", `/a b/x \${OTHER}`],
  ["a !`one` b!`two` `!`\n```!\nthree\nfour\n```", "", "a <one> b!`two` `!`\n<three\nfour>"],
  ["$ARGUMENTS", "!`rm x`", "!`rm x`"],
  ["!`git log $ARGUMENTS`", "-3 'a b' ;id", "<git log -3 'a b' ';id'>"],
  [`!\`\${DIR}/go.sh\``, "", "<'/a b'/go.sh>"],
  ['!`awk "{print \\$1}"`', "", '<awk "{print \\$1}">'],
])("%j with %j", (body, args, expected) => {
  expect(shown(body, args)).toBe(expected);
});

test("an argument reaches a command as the text that it is, in every kind of quotes", async () => {
  const nasty = fc.array(fc.constantFrom(..."'\"`$\\;&|()<>*#!~{} \na값", "$(echo X)", "$0"), { maxLength: 12 });
  const body = '```!\n# don\'t\nprintf \'%s\\0\' "<$ARGUMENTS>" \'<$ARGUMENTS>\' "$(printf %s "<$ARGUMENTS>")"\n```';
  const property = fc.property(nasty, (parts) => {
    const args = parts.join("");
    const output = execFileSync("bash", ["-c", fill(body, args)[1].command], { encoding: "utf8" });
    expect(output).toBe(`<${args}>\0`.repeat(3));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each(["cat <<E\n$0\nE", "echo `echo $0`", "echo $(($0))", "echo # $0", "echo $$0", `echo \${x:-$0}`])(
  "where quotes would not hold, as in %j, only plain words are put in",
  (command) => {
    const body = `\`\`\`!\n${command}\n\`\`\``;
    expect(fill(body, "12")[1].command).toBe(command.replace("$0", "12"));
    expect(() => fill(body, "'$(id)'")).toThrow("cannot be put safely");
  },
);
