import type { Environment } from "@haru/agent-sdk";

/** Whose files and variables a piece of work uses. */
export interface Home {
  haruHome: string;
  env: Environment;
}
