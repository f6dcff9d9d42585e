import { expect, test } from "vitest";
import { parseYamlMap } from "./yaml.ts";

const CLEAN = "id: a\nsteps:\n  - skill: memo\n    args: { text: b, n: [1, 2] }\n";

test.each([
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["lone CR", CLEAN.replaceAll("\n", "\r")],
  ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
  ["ideographic spaces", CLEAN.replaceAll(" ", "\u3000")],
])("a file with %s says the same", async (_, text) => {
  expect(await parseYamlMap(text, "id")).toEqual({
    id: "a",
    steps: [{ skill: "memo", args: { text: "b", n: [1, 2] } }],
  });
});

test("a no-break space inside a value stays", async () => {
  expect(await parseYamlMap("text:\u00a05\u00a0kg\nlist: ['5\u00a0kg']", "id")).toEqual({
    text: "5\u00a0kg",
    list: ["5\u00a0kg"],
  });
});
