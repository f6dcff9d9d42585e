import type { Environment } from "@haru/agent-sdk";
import { EXIT } from "../exit-codes.ts";

export async function runMemoryCommand(_args: string[], _place: { cwd: string; env: Environment }): Promise<number> {
  return EXIT.usage;
}
