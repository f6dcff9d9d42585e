export * from "./model-server/conversation.ts";
export * from "./model-server/server.ts";
export * from "./model-server/types.ts";
export * from "./run-haru.ts";
export * from "./scratch.ts";
export * from "./scripted-model.ts";
export * from "./terminal.ts";
