import { expect, test, vi } from "vitest";
import { fuzz } from "./fuzz.ts";

const target = { samples: ['{"a":{"b":1}}'], words: ["{", "}"], runs: 200, isJson: true };

test("a refusal passes, and a crash names its input", async () => {
  const isRefusal = (error) => error instanceof SyntaxError;
  await expect(fuzz({ ...target, isRefusal, read: (input) => JSON.parse(input).a.b })).rejects.toThrow(
    /A crash .* on "/,
  );
  expect(await fuzz({ ...target, isRefusal, read: (input) => JSON.parse(input) })).toBeGreaterThan(50);
});

test("a reader that is slow on large input is a hang", async () => {
  let length = 0;
  using _clock = vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: length ** 2, system: 0 }));
  const read = (input) => {
    length = input.length;
  };
  await expect(fuzz({ ...target, read })).rejects.toThrow("A hang");
});
