import { expect, test } from "vitest";
import { createReportReader } from "./reports.ts";

test.each([1, 2, 3, 5, 7, 1000])("reports are told from output that arrives %i bytes at a time", (size) => {
  const bytes = Buffer.from("\ufeff값\0\x1etok 😀\x1e\x1etokend/하위\nb\0漢\x1etokenx42\0late");
  const seen = { output: "", directory: "", exit: -1, outputAtExit: "" };
  const read = createReportReader("token", {
    output: (text) => Object.assign(seen, { output: seen.output + text }),
    directory: (directory) => Object.assign(seen, { directory }),
    exit: (exit) => Object.assign(seen, { exit, outputAtExit: seen.output }),
  });
  for (let start = 0; start < bytes.length; start += size) read(bytes.subarray(start, start + size));
  const outputAtExit = "\ufeff값\0\x1etok 😀\x1e漢";
  expect(seen).toEqual({ output: `${outputAtExit}late`, directory: "/하위\nb", exit: 42, outputAtExit });
});
