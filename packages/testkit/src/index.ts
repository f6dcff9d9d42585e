export * from "./model-server/types.ts";
export * from "./run-haru.ts";
export * from "./scratch.ts";
export * from "./terminal.ts";
export * from "./model-server/server.ts";
export * from "./scripted-model.ts";
