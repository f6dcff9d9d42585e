// Writes docs/reference/ and docs/settings.schema.json from the code.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DOCS, generatedFiles } from "./reference/pages.ts";

for (const [path, text] of Object.entries(await generatedFiles())) writeFileSync(join(DOCS, path), text);
