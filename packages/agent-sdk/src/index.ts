export * from "@haru/agent-core";
export * from "@haru/agent-sessions";
export * from "./session-types.ts";
