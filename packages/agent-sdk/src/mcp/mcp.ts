import type { Host } from "../host.ts";
import type { Mcp } from "./types.ts";

export function createMcp(_host: Host): Mcp {
  const refuse = (): Promise<never> => Promise.reject(new Error("No MCP server is connected."));
  return { servers: () => [], allTools: () => [], call: refuse, connectOwn: refuse };
}
