import type { Json, JsonObject, Tool } from "@haru/agent-core";
import type { SettingSource } from "@haru/agent-sessions";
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

/**
 * Shows the address to log in at, and gives the one that the user pastes, or undefined if they give up.
 * `signal` aborts when the browser comes back by itself.
 */
export type LoginPrompt = (
  request: { address: string; isRetry: boolean },
  signal: AbortSignal,
) => Promise<string | undefined>;

/** Manages servers outside any session. Each method gives what to tell the user, or throws it. */
export interface McpAdmin {
  /** `shares` lets secrets into a file that git tracks. */
  add(request: { scope: SettingSource; name: string; entry: JsonObject; shares?: boolean }): Promise<string>;
  remove(name: string, scope?: SettingSource): Promise<string>;
  /** Starts each server, to see whether it works. */
  list(): Promise<string>;
  get(name: string): Promise<string>;
  logIn(name: string, prompt: LoginPrompt, signal: AbortSignal): Promise<string>;
  logOut(name: string): Promise<string>;
}
