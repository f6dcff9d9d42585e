import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { testJudge } from "./test-judge.ts";

const RUNS = { seed: 1, numRuns: 100 };
const awkward = fc.string({ unit: fc.constantFrom(..."ab *?()[]\\:{},$!한"), minLength: 1, maxLength: 8 });

test.each([
  ["./scripts/check unit | head", ["Bash(./scripts/check unit)"]],
  ["git log -3 && timeout 9 make all && npm run lint -- --fix", ["Bash(make all)", "Bash(npm run lint *)"]],
  ["git commit -m \"$(cat <<'EOF'\nA (b) *\nEOF\n)\"", ["Bash(git commit *)"]],
  ["python -m pytest tests/a.py -x && uv run pytest -k a", ["Bash(python -m pytest *)", "Bash(uv run pytest *)"]],
  ["npx vitest run a.test.ts && npx other a", ["Bash(npx vitest *)", "Bash(npx other a)"]],
  ["rm *.o", ["Bash(rm \\*.o)"]],
  ["make > out.log", ["Bash(make)", "Edit(./out.log)"]],
  ["node --test", ["Bash(node --test)"]],
  ["python3 <<EOF\nprint(1)\nEOF", undefined],
  ["x=a; rm $x", undefined],
  ["a; b; c; d; e; f", undefined],
  ["pkill node", undefined],
  ["make 'a", undefined],
])("%j offers %j", async (command, always) => {
  using scratch = createScratch();
  const permission = await testJudge(scratch).bash(command);
  expect([permission.verdict, permission.always]).toEqual(["ask", always]);
});

test("the rules offered for a command allow it, and no other", async () => {
  using scratch = createScratch();
  const property = fc.asyncProperty(awkward, awkward, async (word, other) => {
    const command = `./run '${word}' * | head`;
    const { always } = await testJudge(scratch).bash(command);
    expect(always).toHaveLength(1);
    const judge = testJudge(scratch, { allow: always });
    expect((await judge.bash(command)).verdict).toBe("allow");
    const others = [`./run '${word}' x`, `./run '${word}'`, `./run '${word}' * x`, `./run '${word}${other}' *`];
    for (const wider of others) expect((await judge.bash(wider)).verdict, wider).toBe("ask");
  });
  await fc.assert(property, RUNS);
});

test("the rule offered for a file allows it, and no other", async () => {
  using scratch = createScratch();
  const property = fc.asyncProperty(awkward, awkward, async (name, other) => {
    const { always } = await testJudge(scratch).file("Read", `~/${name}`);
    const judge = testJudge(scratch, { allow: always });
    expect((await judge.file("Read", `~/${name}`)).verdict).toBe("allow");
    for (const wider of [other, name + other, name.replace(/[*?]/g, "x")].filter((found) => found !== name)) {
      expect((await judge.file("Read", `~/${wider}`)).verdict, wider).toBe("ask");
    }
  });
  await fc.assert(property, RUNS);
});

test("no rule is offered for the whole home folder", async () => {
  using scratch = createScratch();
  expect(await testJudge(scratch).file("Grep", "~/")).not.toHaveProperty("always");
});
