import { mkdirSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { unpack } from "./unpack.ts";

// A slow disk, on which the archive has been read before its folder is made.
vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  const { setTimeout: sleep } = await import("node:timers/promises");
  return { ...fs, mkdir: (...args) => sleep(100).then(() => fs.mkdir(...args)) };
});

test("damage that is found before the first entry is read is a refusal, and no crash", async () => {
  using scratch = createScratch({ "broken.tgz": "This is no archive." });
  mkdirSync(scratch.path("out"));
  const unpacking = unpack(scratch.path("broken.tgz"), scratch.path("out"), new AbortController().signal);
  await expect(unpacking).rejects.toThrow("is not a backup");
});
