import { expect, test } from "vitest";
import { progressLine } from "./progress.ts";

test("a call that was skipped is not shown as one with empty input", () => {
  const result = { message: { isError: true, content: [{ type: "text", text: "Not run." }] } };
  expect(progressLine({ type: "tool_end", call: { name: "Bash" }, subject: "", result })).toBe("Bash: Not run.");
});
