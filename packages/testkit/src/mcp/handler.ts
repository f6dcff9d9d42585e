import { appendFileSync } from "node:fs";
import type { Json, JsonObject } from "@haru/agent-core";

/** What a test server offers. Any tool without a `result` or an `act` gives back its name and arguments. */
export interface McpScript {
  tools?: (JsonObject & { result?: JsonObject; act?: "hang" | "exit" | "grow" | "environment" })[];
  resources?: Record<string, string>;
  instructions?: string;
  pageSize?: number;
  /** A file that gets a line for each message received. */
  log?: string;
}

export type McpHandler = (message: JsonObject) => Promise<JsonObject | undefined>;

/** Speaks MCP by hand, so that it can send what a library would refuse to. */
export function mcpHandler(script: McpScript, notify: (message: JsonObject) => void = () => {}): McpHandler {
  const { resources, instructions, pageSize = 1000, log } = script;
  const tools = [...(script.tools ?? [])];
  const said = (text: string): JsonObject => ({ content: [{ type: "text", text }] });

  function call({ name, arguments: input }: JsonObject): Json | Promise<never> {
    const tool = tools.find((one) => one.name === name);
    if (tool?.act === "hang") return new Promise(() => {});
    if (tool?.act === "environment") return said(JSON.stringify({ env: process.env, args: process.argv.slice(3) }));
    if (tool?.act === "exit") {
      process.stderr.write("the disk is on fire\n");
      process.exit(3);
    }
    if (tool?.act === "grow") {
      tools.push({ name: "grown" });
      notify({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });
    }
    return tool?.result ?? said(`${name} got ${JSON.stringify(input)}`);
  }

  const methods: Record<string, (params: JsonObject) => Json | Promise<never>> = {
    initialize: ({ protocolVersion = "" }) => ({
      protocolVersion,
      serverInfo: { name: "test", version: "1" },
      capabilities: { tools: { listChanged: true }, ...(resources && { resources: {} }) },
      ...(instructions && { instructions }),
    }),
    "tools/list": ({ cursor = 0 }) => {
      const end = Number(cursor) + pageSize;
      const page = tools.slice(Number(cursor), end).map(({ result: _result, act: _act, ...tool }) => tool);
      return { tools: page, ...(end < tools.length && { nextCursor: String(end) }) };
    },
    "tools/call": call,
    "resources/list": () => ({ resources: Object.keys(resources ?? {}).map((uri) => ({ uri, name: uri })) }),
    "resources/read": ({ uri = "" }) => ({ contents: [{ uri, text: resources?.[String(uri)] ?? "" }] }),
  };

  return async (message): Promise<JsonObject | undefined> => {
    if (log) appendFileSync(log, `${JSON.stringify({ ...message, pid: process.pid })}\n`);
    const { id, method, params = {} } = message;
    if (id === undefined || method === undefined) return undefined;
    const result = await methods[String(method)]?.(params as JsonObject);
    if (result === undefined) return { jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } };
    return { jsonrpc: "2.0", id, result };
  };
}
