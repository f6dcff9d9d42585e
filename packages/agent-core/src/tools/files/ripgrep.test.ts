import { execFileSync } from "node:child_process";
import { open } from "node:fs/promises";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { Ripgrep } from "./ripgrep.ts";

test.runIf(process.platform === "linux")("a line that never ends stops the search at its memory limit", async () => {
  using scratch = createScratch();
  execFileSync("mkfifo", [scratch.path("line")]);
  const ripgrep = new Ripgrep(scratch.project, AbortSignal.timeout(25_000), 8 * 2 ** 20);
  const refused = expect(ripgrep.run(["--count"], "y", ["line"]).next()).rejects.toThrow("limit of 8 MB of memory");
  // The pipe stays open, so only the limit can end the search. It may do so before the write is over.
  await using pipe = await open(scratch.path("line"), "w");
  await pipe.writeFile(Buffer.alloc(9 * 2 ** 20, "x")).catch((error) => expect(error.code).toBe("EPIPE"));
  await refused;
});
