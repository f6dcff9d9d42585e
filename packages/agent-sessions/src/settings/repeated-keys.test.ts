import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { updateJsonFile } from "./json-file.ts";
import { settingsSchema } from "./schemas.ts";

test("a save that would drop the first of two equal keys is refused", async () => {
  const text = '{"env": {"A": "1"},\n"env": {"B": "2"}}';
  using scratch = createScratch({ "settings.json": text });
  const file = { path: scratch.path("settings.json"), empty: {}, singleKeys: [], schema: async () => settingsSchema };
  await expect(updateJsonFile(file, (values) => values)).rejects.toThrow("settings.json:2: env is written twice");
  expect(scratch.read("settings.json")).toBe(text);
});
