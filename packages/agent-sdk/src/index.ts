export * from "@haru/agent-core";
export * from "@haru/agent-sessions";
export * from "./commands/command.ts";
export * from "./describe.ts";
export * from "./interactive-session.ts";
export * from "./session-types.ts";
export { turnResult } from "./turn-result.ts";
