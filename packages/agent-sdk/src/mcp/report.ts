import { counted, headOf, type Json, objectOf } from "@haru/agent-core";
import type { OutputBlock } from "../commands/command.ts";
import type { Fleet } from "./fleet.ts";
import type { Server } from "./server.ts";

const STATUS_WORDS = {
  pending: "starting",
  connected: "connected",
  failed: "failed",
  "needs-auth": "needs a login",
  disabled: "turned off",
};
const SUMMARY_CHARS = 100;

const NO_SERVERS = "No MCP server is set up. Add one with: haru mcp add NAME -- COMMAND";

export function statusWord({ status }: Server): string {
  return STATUS_WORDS[status];
}

export function toolCount(fleet: Fleet, server: Server): string {
  return counted(fleet.toolsOf(server).length, "tool");
}

export function overview(fleet: Fleet): OutputBlock[] {
  if (fleet.servers.length === 0) return [{ type: "text", text: NO_SERVERS }];
  const rows = fleet.servers.map((server) => {
    return [server.name, statusWord(server), server.offer ? toolCount(fleet, server) : "", server.definition.source];
  });
  const failures = fleet.servers.filter(({ status }) => status === "failed");
  return [
    { type: "table", rows, quoted: fleet.servers.map(({ name }) => name) },
    ...failures.map((server): OutputBlock => ({ type: "text", text: server.describe() })),
  ];
}

/** The entry is shown as written, so what a variable holds stays out. Of headers and variables, only the names. */
export function details(fleet: Fleet, server: Server): OutputBlock[] {
  const { entry, source } = server.definition;
  const namesIn = (values: Json | undefined): string => Object.keys(objectOf(values)).join(", ");
  const facts = [
    ["Status", statusWord(server)],
    ["Source", source],
    ["Command", [entry.command ?? [], entry.args ?? []].flat().join(" ")],
    ["URL", String(entry.url ?? "")],
    ["Variables", namesIn(entry.env)],
    ["Headers", namesIn(entry.headers)],
    ["Prompts", (server.offer?.prompts ?? []).map(({ name }) => name).join(", ")],
    ["Resources", String(server.offer?.resources.length || "")],
    ["Problem", server.problem ?? ""],
  ];
  const tools = fleet.toolsOf(server).map(({ tool }) => {
    return [tool.name, headOf(tool.description.trim().split("\n")[0] ?? "", SUMMARY_CHARS)];
  });
  const blocks: OutputBlock[] = [
    { type: "heading", text: server.name },
    { type: "table", rows: facts.filter(([, value]) => value) },
  ];
  return tools.length > 0
    ? [...blocks, { type: "heading", text: "Tools" }, { type: "table", rows: tools, quoted: tools.flat() }]
    : blocks;
}
