import type { Extension } from "@haru/agent-sdk";
import type { Life } from "../context.ts";

export function createWorkflows(_life: Life): Extension {
  return {};
}
