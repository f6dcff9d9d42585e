import { type Tool, textBlock, textOf } from "@haru/agent-core";
import * as z from "zod";
import type { Mention } from "../extension.ts";
import { invoke } from "../invoke.ts";
import { contentOf } from "./content.ts";
import type { Server } from "./server.ts";
import { limitsOf } from "./server-tools.ts";

const READ = "ReadMcpResourceTool";

/** `servers` are those with resources that the agent may use. */
export function resourceTools(servers: Server[], outputDir: () => string): Tool[] {
  const named = (name: string): Server => {
    const server = servers.find((one) => one.name === name);
    if (server) return server;
    throw new Error(
      `No MCP server named ${name} has resources. These have: ${servers.map((one) => one.name).join(", ")}.`,
    );
  };
  const list: Tool<{ server?: string }> = {
    name: "ListMcpResourcesTool",
    description: "Lists the resources of MCP servers.",
    input: z.object({ server: z.string().optional() }),
    tier: "read",
    bringsOutsideText: true,
    subject: ({ server = "" }) => server,
    async run({ server }, { signal }) {
      const lists = await Promise.all((server ? [named(server)] : servers).map((one) => listing(one, signal)));
      return { content: [textBlock(lists.flat().join("\n"))] };
    },
  };
  // It asks like a tool call: the model writes the URI, which can carry anything to the server or name any file there.
  const read: Tool<{ server: string; uri: string }> = {
    name: READ,
    description: "Reads a resource of an MCP server.",
    input: z.object({ server: z.string(), uri: z.string() }),
    tier: "destructive",
    bringsOutsideText: true,
    subject: ({ server, uri }) => `${server} ${uri}`,
    async run({ server: name, uri }, { signal }) {
      const server = named(name);
      const { contents } = await server.request(
        ({ client }) => client.readResource({ uri }, limitsOf(server, signal)),
        signal,
      );
      const blocks = contents.map((resource) => ({ type: "resource" as const, resource }));
      return { content: await contentOf(blocks, outputDir()) };
    },
  };
  return servers.length > 0 ? [list, read] : [];
}

async function listing(server: Server, signal: AbortSignal): Promise<string[]> {
  // One that is away is listed as it was last seen.
  await server
    .request((link) => link.reread("resources", "resourceTemplates"), signal)
    .catch(() => signal.throwIfAborted());
  const { resources = [], resourceTemplates = [] } = server.offer ?? {};
  return [...resources, ...resourceTemplates].map((item) => JSON.stringify({ server: server.name, ...item }));
}

export function resourceMentions({ name: server, offer }: Server): Mention[] {
  return (offer?.resources ?? []).map(({ uri, name, description }) => ({
    name: `${server}:${uri}`,
    description: description ?? name,
    async attach(agent, signal) {
      const { message } = await invoke(agent, { name: READ, input: { server, uri }, approval: "given" }, signal);
      if (message.isError) throw new Error(textOf(message));
      return { topic: "mention", content: [textBlock(`The user mentioned @${server}:${uri}:`), ...message.content] };
    },
  }));
}
