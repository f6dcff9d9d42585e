import { isJsonObject, type JsonObject } from "@haru/agent-core";
import type { ConfigurationOptions } from "./configuration-types.ts";
import type { Merging } from "./merging.ts";

export const SERVER_KEYS = ["mcpServers"];

/** An MCP server's entry as written, which the user has agreed to. */
export interface ConfiguredServer {
  name: string;
  entry: JsonObject;
  source: string;
}

export async function mergeServers({ layers, trust }: Merging, _: ConfigurationOptions): Promise<ConfiguredServer[]> {
  const servers = new Map<string, ConfiguredServer>();
  for (const layer of layers) {
    for (const [name, entry] of Object.entries(layer.values.mcpServers ?? {})) {
      if (!isJsonObject(entry) || !(await trust.admits(layer, { label: `mcpServers ${name}`, value: entry }))) continue;
      servers.set(name, { name, entry, source: layer.path });
    }
  }
  return [...servers.values()];
}
