import { writeFileSync } from "node:fs";
import { settingsJsonSchema } from "../packages/agent-sessions/src/settings/json-schema.ts";

writeFileSync(
  new URL("../docs/settings.schema.json", import.meta.url),
  `${JSON.stringify(settingsJsonSchema(), null, 2)}\n`,
);
