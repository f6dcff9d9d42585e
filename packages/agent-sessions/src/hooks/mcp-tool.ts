import { isJsonObject, type Json, type JsonObject } from "@haru/agent-core";
import type { Ending, McpToolHandler } from "./handler.ts";
import type { HooksOptions } from "./types.ts";

export async function runMcpTool(
  { server, tool, input = {} }: McpToolHandler,
  event: JsonObject,
  { callMcpTool }: HooksOptions,
  signal: AbortSignal,
): Promise<Ending> {
  if (!callMcpTool) return { failure: "could not start: there are no MCP servers" };
  return { code: 0, stdout: await callMcpTool(server, tool, filledFields(input, event), signal), stderr: "" };
}

function filledFields(fields: JsonObject, event: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, filled(value, event)]));
}

/** Puts in the event's field for each `${tool_input.file_path}` or the like. */
function filled(value: Json, event: JsonObject): Json {
  if (Array.isArray(value)) return value.map((item) => filled(item, event));
  if (isJsonObject(value)) return filledFields(value, event);
  if (typeof value !== "string") return value;
  return value.replace(/\$\{([\w.-]+)\}/g, (_, path: string) => {
    const field = path.split(".").reduce(fieldOf, event) ?? "";
    return typeof field === "string" ? field : JSON.stringify(field);
  });
}

function fieldOf(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return value[Number(key)];
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}
