import type { Json, JsonObject, Tool } from "@haru/agent-core";
import type { Extension } from "../extension.ts";

export interface ServerStatus {
  name: string;
  status: "pending" | "connected" | "failed" | "needs-auth" | "disabled";
  /** Why it is not connected, with the end of its stderr. */
  problem?: string;
  tools: number;
  source: string;
}

/** A server that lives in the program that drives haru. Takes a JSON-RPC message, and gives the answer if there is one. */
export type HostedServer = (message: JsonObject, signal?: AbortSignal) => Promise<Json | undefined>;

export interface Mcp extends Extension {
  servers(): ServerStatus[];
  /** Every connected server's tools. */
  allTools(): Tool[];
  /** For an `mcp_tool` hook. Gives the result's text, and throws if the call fails. */
  call(server: string, tool: string, input: JsonObject, signal: AbortSignal): Promise<string>;
  /** Connects servers for one subagent alone. */
  connectOwn(
    entries: Record<string, JsonObject>,
    signal: AbortSignal,
  ): Promise<{ tools: Tool[]; close(): Promise<void> }>;
}
