import type { Environment } from "@haru/agent-sdk";
import type { Programs } from "./types.ts";

export function createPrograms(_place: { haruHome: string; env: Environment; warn(text: string): void }): Programs {
  return { list: async () => [] };
}
