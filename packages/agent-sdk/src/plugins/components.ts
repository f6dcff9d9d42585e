import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { isJsonObject, type JsonObject } from "@haru/agent-core";
import { type ConfiguredHook, EVENTS, parseHooks, UNFIRED_EVENTS } from "@haru/agent-sessions";
import { childrenOf, isFolder, locate, readObject, skillFileIn } from "./files.ts";

const MAX_SKILL_DEPTH = 4;

export type Part = string | Record<string, unknown>;

/** Finds a plugin's components in its folder, and keeps what there is to say about them. */
export class Components {
  /** Mistakes that cost the plugin only a part. */
  readonly problems: string[] = [];
  readonly unsupported: Set<string> = new Set();
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** What exists of the paths, each once. Only a default may be missing without a word. */
  paths(defaults: string[], declared: string[]): string[] {
    const found = defaults.map((path) => locate(this.#root, path));
    for (const path of declared) {
      const real = locate(this.#root, path);
      if (!real) this.problems.push(`${path} does not exist.`);
      found.push(real);
    }
    return [...new Set(found.filter((path) => path !== undefined))];
  }

  /** With `isFullSet`, the default folder counts only if nothing that is declared exists. */
  skills(declared: string[], isFullSet: boolean): string[] {
    const listed = this.paths([], declared).flatMap((path) => this.#skillsIn(path.replace(/\/SKILL\.md$/, ""), 0));
    const usual = isFullSet && listed.length > 0 ? [] : this.paths(["skills"], []);
    const folders = [...usual.flatMap((path) => this.#skillsIn(path, 0)), ...listed];
    if (folders.length === 0 && skillFileIn(this.#root, this.#root)) return [this.#root];
    const byTarget = Map.groupBy(folders, (folder) => realpathSync(folder));
    return [...byTarget].map(([target, [first = target]]) => (folders.includes(target) ? target : first));
  }

  async hooks(declared: Part[]): Promise<ConfiguredHook[]> {
    const hooks: ConfiguredHook[] = [];
    for (const [source, value] of await this.#objects("hooks/hooks.json", declared)) {
      const { modules, description: _description, $schema: _schema, ...unwrapped } = value;
      if (Array.isArray(modules) && modules.length > 0) this.unsupported.add("in-process mods");
      const events = value.hooks ?? unwrapped;
      hooks.push(...(await parseHooks(events, source)));
      for (const event of Object.keys(events)) {
        if (UNFIRED_EVENTS.includes(event)) this.unsupported.add(`${event} hooks`);
        else if (!EVENTS.some((known) => known === event)) this.problems.push(`There is no hook event ${event}.`);
      }
    }
    return hooks;
  }

  async servers(declared: Part[]): Promise<Record<string, JsonObject>> {
    const isBundle = (part: Part): boolean => typeof part === "string" && /\.(mcpb|dxt)$/.test(part);
    if (declared.some(isBundle)) this.unsupported.add("MCP bundles");
    const plain = declared.filter((part) => !isBundle(part));
    const servers = new Map<string, JsonObject>();
    for (const [source, value] of await this.#objects(".mcp.json", plain)) {
      for (const [name, entry] of Object.entries(isJsonObject(value.mcpServers) ? value.mcpServers : value)) {
        if (isJsonObject(entry)) servers.set(name, entry);
        else if (name !== "$schema") this.problems.push(`${relative(this.#root, source)}: ${name} is not a server.`);
      }
    }
    return Object.fromEntries(servers);
  }

  /** The default file, the declared files and the inline objects, each with the path that it stands in. */
  async #objects(usual: string, declared: Part[]): Promise<[string, JsonObject][]> {
    const named = declared.filter((part) => typeof part === "string");
    const objects: [string, JsonObject][] = [];
    for (const path of this.paths([usual], named)) {
      const object = await readObject(path);
      if (Object.keys(object).length === 0) this.problems.push(`${relative(this.#root, path)} is empty.`);
      objects.push([path, object]);
    }
    const manifest = join(this.#root, ".claude-plugin", "plugin.json");
    for (const part of declared) if (isJsonObject(part)) objects.push([manifest, part]);
    return objects;
  }

  #skillsIn(folder: string, depth: number): string[] {
    if (skillFileIn(folder, this.#root)) return [folder];
    if (depth === MAX_SKILL_DEPTH) return [];
    return childrenOf(folder, this.#root)
      .filter((path) => !/\/(node_modules|\.git)$/.test(path) && isFolder(path))
      .flatMap((path) => this.#skillsIn(path, depth + 1));
  }
}
