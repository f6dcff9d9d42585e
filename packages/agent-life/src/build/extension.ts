import type { Extension } from "@haru/agent-sdk";
import type { Life } from "../context.ts";

export function createBuild(_life: Life): Extension {
  return {};
}
