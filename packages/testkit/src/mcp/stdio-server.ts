import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { JsonObject } from "@haru/agent-core";
import type { McpScript } from "./handler.ts";

export interface StdioScript extends McpScript {
  /** It answers nothing until this file exists. */
  waitsFor?: string;
  /** It writes a byte at a time. */
  dribbles?: boolean;
}

/** The entry of a test server that runs as a process. Like many real ones, it begins by logging to stdout. */
export function stdioServer(script: StdioScript): { command: string; args: string[] } {
  const main = fileURLToPath(new URL("./stdio-main.ts", import.meta.url));
  return { command: process.execPath, args: [main, JSON.stringify(script)] };
}

/** The messages with this method in a server's `log`, each with the `pid` that received it. */
export function received(log: string, method: string): JsonObject[] {
  const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line): JsonObject => JSON.parse(line)).filter((message) => message.method === method);
}
