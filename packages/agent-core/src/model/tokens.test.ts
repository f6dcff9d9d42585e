import { expect, test } from "vitest";
import { estimateTokens } from "./tokens.ts";

test("counts four ASCII characters as a token", () => {
  expect(estimateTokens("")).toBe(0);
  expect(estimateTokens("let a = 100;".repeat(10))).toBe(30);
});

test.each(["배포해줘", "東京駅前", "すしです"])("counts each character of %s", (text) => {
  expect(estimateTokens(text)).toBe(4);
});

test("counts indentation and rules for little", () => {
  expect(estimateTokens(`${" ".repeat(200)}${"=".repeat(200)}`)).toBe(2);
});
