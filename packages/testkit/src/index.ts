export * from "./model-server/types.ts";
export * from "./run-haru.ts";
export * from "./scratch.ts";
