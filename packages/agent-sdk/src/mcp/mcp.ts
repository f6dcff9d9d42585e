import type { Command } from "../commands/command.ts";
import type { Host } from "../host.ts";
import type { SessionOptions } from "../session-types.ts";
import { definitionsOf } from "./definitions.ts";
import type { Hub } from "./hub.ts";
import type { Mcp, McpAdmin, ServerStatus } from "./types.ts";

/** Stands in for the hub, which is loaded only once there is a server. */
export function createMcp(host: Host): Mcp {
  let hub: Hub | undefined;
  let loading: Promise<Hub> | undefined;
  const load = (): Promise<Hub> => {
    loading ??= import("./hub.ts").then(({ createHub }) => {
      hub = createHub(host);
      return hub;
    });
    return loading;
  };
  if (definitionsOf(host).length > 0) void load();

  const command: Command = {
    name: "mcp",
    description: "Show MCP servers and their tools, reconnect, or log in",
    argumentHint: "[reconnect|login|logout] [server]",
    run: async (args, context) => (await import("./command.ts")).runMcp(args, (await load()).fleet, context),
  };
  const unstarted = (): ServerStatus[] =>
    definitionsOf(host).map(({ name, source, isDisabled }) => {
      return { name, source, status: isDisabled ? "disabled" : "pending", tools: 0 };
    });

  return {
    servers: () => hub?.servers() ?? unstarted(),
    allTools: () => hub?.allTools() ?? [],
    tools: (agent) => hub?.tools(agent) ?? [],
    optionalTools: (agent) => hub?.optionalTools(agent) ?? [],
    findTool: (name, agent) => hub?.findTool(name, agent),
    // Sources are asked for once, perhaps before there is a hub.
    sources: (agent) =>
      ["mcp-instructions", "mcp-tools"].map((topic) => ({
        topic,
        poll: (...given) =>
          hub
            ?.sources(agent)
            .find((source) => source.topic === topic)
            ?.poll(...given),
      })),
    commands: () => [command, ...(hub?.commands() ?? [])],
    mentions: () => hub?.mentions() ?? [],
    ready: async (signal) => (await loading)?.ready(signal),
    call: async (...call) => (await load()).call(...call),
    connectOwn: async (entries, signal) => (await load()).connectOwn(entries, signal),
    async reload() {
      if (loading || definitionsOf(host).length > 0) await (await load()).reload();
    },
    close: async () => (await loading)?.close(),
  };
}

export async function openMcpAdmin(options: SessionOptions, warn: (text: string) => void): Promise<McpAdmin> {
  return (await import("./admin.ts")).createAdmin(options, warn);
}
