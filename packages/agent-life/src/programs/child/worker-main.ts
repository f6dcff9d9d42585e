// Where a TypeScript skill starts when haru runs from source.
import { serveSkill } from "./worker.ts";

await serveSkill();
