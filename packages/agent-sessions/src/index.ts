export * from "./permissions/modes.ts";
