import { onceEach } from "@haru/agent-core";
import { byName, type Definition, type Surroundings } from "./definitions.ts";
import { legalNames } from "./names.ts";
import type { Offer } from "./offer.ts";
import { Server } from "./server.ts";
import { type Listed, toolsOf } from "./server-tools.ts";
import type { ServerStatus } from "./types.ts";

/** A set of servers, and their tools under names that do not clash. */
export class Fleet {
  servers: Server[] = [];
  readonly #around: Surroundings;
  readonly #outputDir: () => string;
  readonly #warnOnce: (text: string) => void;
  /** Settles once every server that was taken out has ended. */
  #ended: Promise<unknown> = Promise.resolve();
  #names = new Map<string, string>();
  #known: { offers: (Offer | undefined)[]; listed: Listed[] } | undefined;

  constructor(definitions: Definition[], around: Surroundings, outputDir: () => string) {
    this.#around = around;
    this.#warnOnce = onceEach(around.warn);
    this.#outputDir = outputDir;
    void this.update(definitions);
  }

  /** Starts what is new, and ends what has gone or changed. The rest keep their connections. */
  async update(definitions: Definition[]): Promise<void> {
    const old = this.servers;
    const kept = definitions.map((one) => old.find((server) => server.name === one.name && server.isSameAs(one)));
    const gone = old.filter((server) => !kept.includes(server));
    this.#ended = Promise.all([this.#ended, ...gone.map((server) => server.close())]);
    this.servers = definitions.map((definition, at) => kept[at] ?? new Server(definition, this.#around, this.#ended));
    this.#names = legalNames(definitions.map(({ name }) => name));
    this.#known = undefined;
    await this.#ended;
  }

  async started(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.started));
  }

  named(name: string): Server {
    const { servers } = this;
    const server =
      servers.find((one) => one.name === name) ?? servers.find((one) => this.#names.get(one.name) === name);
    if (server) return server;
    const known = servers.length > 0 ? ` There are: ${servers.map((one) => one.name).join(", ")}.` : "";
    throw new Error(`There is no MCP server named ${name}.${known}`);
  }

  prefixOf(server: Server): string {
    return `mcp__${this.#names.get(server.name)}__`;
  }

  /** In order of name. */
  tools(): Listed[] {
    const offers = this.servers.map(({ offer }) => offer);
    if (this.#known?.offers.every((offer, index) => offer === offers[index])) return this.#known.listed;

    const named = new Map<string, Listed>();
    for (const server of this.servers) {
      const { listed, leftOut } = toolsOf(server, this.prefixOf(server), this.#outputDir);
      for (const one of listed) {
        if (!named.has(one.tool.name)) named.set(one.tool.name, one);
        else leftOut.push(`${one.tool.name} of the MCP server ${server.name} is left out: another tool has that name.`);
      }
      for (const text of leftOut) this.#warnOnce(text);
    }
    this.#known = { offers, listed: [...named.values()].sort((a, b) => byName(a.tool, b.tool)) };
    return this.#known.listed;
  }

  toolsOf(server: Server): Listed[] {
    return this.tools().filter((listed) => listed.server === server);
  }

  statusOf(server: Server): ServerStatus {
    const { name, status, problem, definition } = server;
    return { name, status, problem, tools: this.toolsOf(server).length, source: definition.source };
  }

  close(): Promise<void> {
    return this.update([]);
  }
}
