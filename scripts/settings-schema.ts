import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { settingsJsonSchema } from "../packages/agent-sessions/src/settings/json-schema.ts";

const path = fileURLToPath(new URL("../docs/settings.schema.json", import.meta.url));
writeFileSync(path, JSON.stringify(settingsJsonSchema(), null, 2));
execFileSync("biome", ["format", "--write", path], { stdio: "inherit" });
