import type { Extension } from "@haru/agent-sdk";
import type { Life } from "../context.ts";

export function createRouting(_life: Life): Extension {
  return {};
}
