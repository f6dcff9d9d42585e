import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settingsJsonSchema } from "../packages/agent-sessions/src/settings/json-schema.ts";

test("the committed schema is current; run the script settings-schema to renew it", () => {
  const committed = JSON.parse(readFileSync(new URL("../docs/settings.schema.json", import.meta.url), "utf8"));
  expect(committed).toEqual(settingsJsonSchema());
  expect(committed.properties.permissions.properties.deny.items).toEqual({ type: "string" });
});
