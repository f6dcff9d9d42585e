export * from "@haru/agent-core";
export * from "@haru/agent-sessions";
export * from "./describe.ts";
export * from "./interactive-session.ts";
export * from "./session-types.ts";
