import type { JsonObject } from "@haru/agent-core";
import type { Host } from "../host.ts";
import type { HostedServer } from "./types.ts";

/** What servers need of a session. `haru mcp` supplies it without one. */
export type Surroundings = Pick<Host, "options" | "setup" | "warn" | "emit">;

/** A server as it is written down, before any variable is filled in. */
export interface Definition {
  name: string;
  entry: JsonObject;
  source: string;
  isDisabled?: boolean;
  /** A plugin's own variables. */
  variables?: Record<string, string>;
  hosted?: HostedServer;
}

/** By name, so that nothing depends on the order in which they were found. */
export function definitionsOf({ options, setup }: Pick<Surroundings, "options" | "setup">): Definition[] {
  const named = new Map<string, Definition>();
  for (const { id, name: plugin, servers, variables } of options.strictMcpConfig ? [] : setup.plugins) {
    for (const [own, entry] of Object.entries(servers)) {
      const name = `plugin:${plugin}:${own}`;
      named.set(name, { name, entry, source: `plugin ${id}`, variables });
    }
  }
  for (const server of setup.configuration.servers) {
    const ofPlugin = named.get(server.name);
    if (server.isDisabled && ofPlugin) named.set(server.name, { ...ofPlugin, isDisabled: true });
    else if (server.source) named.set(server.name, server);
  }
  for (const [name, hosted] of Object.entries(options.hostedServers ?? {})) {
    named.set(name, { name, entry: { type: "sdk" }, source: "the host program", hosted });
  }
  return [...named.values()].sort(byName);
}

export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
