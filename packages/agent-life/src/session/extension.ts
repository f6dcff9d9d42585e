import type { Extension } from "@haru/agent-sdk";
import type { Life } from "../context.ts";

export function createProgramSkills(_life: Life): Extension {
  return {};
}
