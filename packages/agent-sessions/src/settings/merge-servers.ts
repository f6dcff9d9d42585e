import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { ConfigError, decodeText, isJsonObject, type JsonObject, messageOf } from "@haru/agent-core";
import { claudeStatePath, readClaudeState } from "./claude-state.ts";
import type { Configuration, ConfigurationOptions } from "./configuration-types.ts";
import { parseJsonFile } from "./json-file.ts";
import { type Layer, realFolder } from "./layers.ts";
import type { Merging } from "./merging.ts";
import type { Wish } from "./trust.ts";

export const SERVER_KEYS: string[] = ["mcpServers", "disabledMcpjsonServers", "disabledMcpServers"];

/** An MCP server's entry as written, which the user has agreed to. */
export interface ConfiguredServer {
  name: string;
  entry: JsonObject;
  source: string;
  /** It is turned off. If it is a plugin's, `entry` is empty. */
  isDisabled?: boolean;
}

export function serverWish(name: string, entry: JsonObject): Wish {
  return { label: `mcpServers ${name}`, value: entry };
}

/** An entry wins whole over a weaker one of its name. */
export async function mergeServers(
  merging: Merging,
  options: ConfigurationOptions,
): Promise<Pick<Configuration, "servers" | "givenServers">> {
  const givenServers = options.givenServers ?? (await readGiven(options.mcpConfig ?? [], options.cwd));
  const found = options.strictMcpConfig ? [] : await findServers(merging, await withClaudeState(merging, options));
  const servers = [...new Map([...found, ...givenServers].map((server) => [server.name, server])).values()];
  return { servers, givenServers };
}

async function findServers({ trust, notices }: Merging, layers: Layer[]): Promise<ConfiguredServer[]> {
  const listed = (from: Layer[], key: string): unknown[] => from.flatMap(({ values }) => values[key] ?? []);
  // A repository may turn off its own servers, but not the user's, which a guard may rely on.
  const own = layers.filter(({ owner }) => owner !== "project");
  const turnedOff = listed(own, "disabledMcpServers").map(String);

  const servers = new Map<string, ConfiguredServer>();
  for (const name of turnedOff.filter((name) => name.startsWith("plugin:"))) {
    servers.set(name, { name, entry: {}, source: "", isDisabled: true });
  }
  for (const layer of layers) {
    const { path: source, format, values } = layer;
    if (layer.owner === "project" && listed([layer], "disabledMcpServers").length > 0) {
      notices.unused(source, "disabledMcpServers in a project");
    }
    for (const [name, entry] of Object.entries(isJsonObject(values.mcpServers) ? values.mcpServers : {})) {
      const isShared = format === "servers";
      if (!isJsonObject(entry)) {
        if (name !== "$schema") notices.warn(`${source}: the MCP server ${name} is not an object, so it is left out.`);
      } else if (turnedOff.includes(name) || (isShared && listed(layers, "disabledMcpjsonServers").includes(name))) {
        if (!servers.has(name)) servers.set(name, { name, entry, source, isDisabled: true });
      } else if (await trust.admits(layer, serverWish(name, entry))) {
        servers.set(name, { name, entry, source });
      }
    }
  }
  return [...servers.values()];
}

/** Adds Claude Code's user and local servers, each below haru's own file of that level. */
async function withClaudeState({ layers, notices }: Merging, options: ConfigurationOptions): Promise<Layer[]> {
  const { homes, cwd, bare, settingSources = ["user", "local"], given } = options;
  const path = claudeStatePath(homes);
  const state = bare
    ? undefined
    : await readClaudeState(path, realFolder(cwd)).catch((error: unknown) => {
        // A parser's message would quote the file, which holds keys.
        const why = error instanceof SyntaxError ? "it is not valid JSON" : messageOf(error);
        notices.warn(`The MCP servers in ${path} are left out: ${why}.`);
      });
  if (!state) return layers;

  const level = (name: "user" | "local", values: JsonObject): Layer[] =>
    settingSources.includes(name) ? [{ path, owner: "user", format: "claude", anchor: cwd, values }] : [];
  const isStronger = (layer: Layer): boolean =>
    basename(layer.path) === "settings.local.json" || layer.path === given?.path || layer.owner === "managed";
  return [
    ...level("user", { mcpServers: state.user.mcpServers ?? {} }),
    ...layers.filter((layer) => !isStronger(layer)),
    ...level("local", state.project),
    ...layers.filter(isStronger),
  ];
}

async function readGiven(configs: string[], cwd: string): Promise<ConfiguredServer[]> {
  const servers: ConfiguredServer[] = [];
  for (const config of configs) {
    const isText = config.trimStart().startsWith("{");
    const source = isText ? "--mcp-config" : resolve(cwd, config);
    const text = isText
      ? config
      : await readFile(source).then(decodeText, (error: unknown) => {
          throw new ConfigError(`Cannot read the MCP servers in ${source}: ${messageOf(error)}`);
        });
    const values = await parseJsonFile<Record<string, unknown>>(text, {
      path: source,
      empty: {},
      singleKeys: ["mcpServers"],
      schema: async () => (await import("./schemas.ts")).serversSchema,
    });
    const { $schema: _, ...entries } = isJsonObject(values.mcpServers) ? values.mcpServers : values;
    for (const [name, entry] of Object.entries(entries)) {
      if (!isJsonObject(entry)) throw new ConfigError(`${source}: the MCP server ${name} is not an object.`);
      servers.push({ name, entry, source });
    }
  }
  return servers;
}
