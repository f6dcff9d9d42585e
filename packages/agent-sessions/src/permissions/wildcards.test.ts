import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compilePath } from "./path-pattern.ts";
import { ruleProblem } from "./rule.ts";
import { testJudge } from "./test-judge.ts";
import { namePattern, wildcardPattern } from "./wildcards.ts";

const joined = (separator, ...atoms) =>
  fc.array(fc.constantFrom(...atoms), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(separator));
const agrees = (patterns, texts, matches, plainSource) =>
  fc.assert(
    fc.property(patterns, texts, (pattern, text) => matches(pattern, text) === RegExp(plainSource(pattern)).test(text)),
    { seed: 1, numRuns: 1500 },
  );

test("patterns match what a plain regular expression does", async () => {
  await agrees(
    joined("", "a", "b", " ", "*"),
    joined("", "a", "b", " "),
    (pattern, text) => wildcardPattern(pattern).test(text),
    (pattern) => `^${pattern.replace(/ \*$/, "( *)?").replaceAll("*", ".*")}$`,
  );
  await agrees(
    joined("", "a", "[ab]", "?", "*", "*"),
    joined("", "a", "b", "c"),
    (glob, name) => namePattern(glob).test(name),
    (glob) => `^${glob.replaceAll("?", ".").replaceAll("*", ".*")}$`,
  );
  await agrees(
    joined("", "/a", "/b", "/a*", "/**", "/**"),
    joined("", "/a", "/b", "/ab"),
    (glob, path) => compilePath({ content: `/${glob}`, behavior: "allow" }, {}).covers(path),
    (glob) => `^${glob.replace(/\/\*\*|\*/g, (star) => (star === "*" ? "[^/]*" : "(/[^/]+)*"))}(/|$)`,
  );
});

test("many stars do not hang the judge", async () => {
  const [long, stars] = ["a".repeat(60), "*a".repeat(14)];
  using scratch = createScratch({ [long]: "" });
  const deny = [`Read(${stars}*b*)`, `Read(${"**/a/".repeat(14)}c)`, `Bash(echo ${stars}*b*)`];
  const judge = testJudge(scratch, { deny });
  const early = `${"a".repeat(14)}b${long}`;
  const permissions = [
    await judge.bash(`cat ${stars}c`),
    await judge.file("Read", `${"a/".repeat(60)}d`),
    await judge.file("Read", early),
    await judge.bash(`echo ${early}`),
  ];
  expect(permissions.map(({ verdict }) => verdict)).toEqual(["allow", "allow", "deny", "deny"]);
});

test("a pattern too long for any path is refused", () => {
  expect(ruleProblem(`Read(${"?".repeat(8192)})`)).toBeUndefined();
  expect(ruleProblem(`Read(${"?".repeat(8193)})`)).toContain("over 8192 characters");
});

test.each(["[!a-\u00a0z]", "[a-\u212a]", "[\u{1f600}-\uff5e]"])("the set %j does not crash a rule", async (set) => {
  using scratch = createScratch();
  const judge = testJudge(scratch, { deny: [`Read(//etc/${set}?)`] });
  expect((await judge.file("Read", "a")).verdict).toBe("allow");
});
