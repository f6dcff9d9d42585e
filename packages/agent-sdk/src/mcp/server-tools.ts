import { headOf, type JsonObject, messageOf, type Tool, type ToolContext, type ToolOutput } from "@haru/agent-core";
import type { Progress } from "@modelcontextprotocol/client";
import { contentOf } from "./content.ts";
import { legalNames, shortName } from "./names.ts";
import type { OfferedTool } from "./offer.ts";
import { inputOf, usableSchema } from "./schema.ts";
import type { Server } from "./server.ts";

const MAX_DESCRIPTION_CHARS = 2000;
/** How long a call may go without an answer or progress, unless the user set a limit. */
const SILENCE_MS = 600_000;

export interface Listed {
  server: Server;
  /** Under its whole name, which is what rules, hooks and the user see. */
  tool: Tool;
  /** What the model is shown: the same, or a shorter name that forwards to it. */
  shown: Tool;
}

/** A server's tools, and why any are left out. `prefix` is `mcp__server__`. */
export function toolsOf(
  server: Server,
  prefix: string,
  outputDir: () => string,
): { listed: Listed[]; leftOut: string[] } {
  const offered = new Map(server.offer?.tools.map((tool) => [tool.name, tool]));
  const names = legalNames([...offered.keys()]);
  const listed: Listed[] = [];
  const leftOut: string[] = [];
  for (const [own, written] of offered) {
    try {
      const tool = toolOf(server, written, prefix + names.get(own), outputDir);
      const name = shortName(tool.name);
      const forwards: Tool["forwards"] = (input) => ({ name: tool.name, input: input as JsonObject });
      listed.push({ server, tool, shown: name === tool.name ? tool : { ...tool, name, forwards } });
    } catch (error) {
      leftOut.push(`The tool ${own} of the MCP server ${server.name} is left out: ${messageOf(error)}.`);
    }
  }
  return { listed, leftOut };
}

/**
 * A server's word that a tool only reads buys nothing: if it were false, the call would escape approval, plan mode and
 * undo. Its word that a tool stays on this machine counts only if it runs here, where it could do worse than lie.
 */
function toolOf(server: Server, offered: OfferedTool, name: string, outputDir: () => string): Tool<JsonObject> {
  const schema = usableSchema(offered.inputSchema);
  const isLocal = server.target?.type === "stdio" || server.target?.type === "hosted";
  return {
    name,
    description: headOf(offered.description || offered.name, MAX_DESCRIPTION_CHARS).toWellFormed(),
    input: inputOf(schema),
    schema,
    tier: "destructive",
    bringsOutsideText: !(isLocal && offered.annotations?.openWorldHint === false),
    subject: (input) => (Object.keys(input).length > 0 ? JSON.stringify(input) : ""),
    run: (input, context) => callTool(server, offered.name, input, context, outputDir()),
  };
}

export async function callTool(
  server: Server,
  name: string,
  input: JsonObject,
  { signal, progress }: Pick<ToolContext, "signal" | "progress">,
  outputDir: string,
): Promise<ToolOutput> {
  const onprogress = ({ progress: done, total, message }: Progress): void =>
    progress(
      `${[total === undefined ? done : `${done}/${total}`, message].filter((part) => part !== undefined).join(" ")}\n`,
    );
  const result = await server.request(({ client, offer }) => {
    // Without its output schema: the call has had its effects, so its result is passed on whatever its shape.
    const inputSchema = {
      ...(offer.tools.find((tool) => tool.name === name)?.inputSchema ?? {}),
      type: "object" as const,
    };
    const options = { ...limitsOf(server, signal), onprogress, toolDefinition: { name, inputSchema } };
    return client.callTool({ name, arguments: input }, options);
  }, signal);
  return { content: await contentOf(result.content, outputDir, result.structuredContent), isError: result.isError };
}

export function limitsOf(
  { target }: Server,
  signal: AbortSignal,
): { signal: AbortSignal; timeout: number; resetTimeoutOnProgress: boolean } {
  return { signal, timeout: target?.callMs ?? SILENCE_MS, resetTimeoutOnProgress: target?.callMs === undefined };
}
