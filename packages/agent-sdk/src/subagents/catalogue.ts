import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { ConfigError, isInside, isJsonObject, type Json, messageOf, oneAtATime } from "@haru/agent-core";
import type { FrontMatter } from "@haru/agent-sessions";
import { firstOfEach } from "../first-of-each.ts";
import type { Host } from "../host.ts";
import type { Plugin } from "../plugins/types.ts";
import { textField } from "../skills/fields.ts";
import { linkRefusal, type Place, placesOf } from "../skills/places.ts";
import { readDefinition } from "../skills/read-definition.ts";
import { byPlainKey } from "../skills/skill.ts";
import { BUILT_IN_AGENTS, GENERAL_PURPOSE } from "./built-in.ts";
import { type AgentDefinition, checkedIdentity, defineAgent } from "./definition.ts";

type Refusal = (path: string, real: string) => string | undefined;

const MAX_DEPTH = 8;
const MAX_NAMED = 40;

/** Every agent that a session knows. Of two with one name, the first found is kept. */
export class Catalogue {
  readonly #host: Host;
  readonly #warn: (text: string) => void;
  readonly #given: AgentDefinition[];
  readonly #parsed = new Map<string, { stamp: string; file: FrontMatter }>();
  readonly #inTurn = oneAtATime();
  #agents: AgentDefinition[];

  /** Throws a `ConfigError` if an agent that the options give is malformed. */
  constructor(host: Host, warn: (text: string) => void) {
    this.#host = host;
    this.#warn = warn;
    this.#given = Object.entries(host.options.agents ?? {}).map(([name, fields]) => givenAgent(name, fields));
    this.#agents = firstOfEachName([...this.#given, ...BUILT_IN_AGENTS]);
  }

  get agents(): AgentDefinition[] {
    return this.#agents;
  }

  /** Also takes another case, and a plugin's agent by its short name if only one has it. */
  find(written: string | undefined): AgentDefinition | undefined {
    const wanted = written?.trim() || GENERAL_PURPOSE;
    const alike = this.#agents.filter(({ name }) => folded(name) === folded(wanted));
    const short = this.#agents.filter(({ name }) => folded(name).endsWith(`:${folded(wanted)}`));
    return alike.find(({ name }) => name === wanted) ?? alike[0] ?? (short.length === 1 ? short[0] : undefined);
  }

  /** Throws if there is none. */
  named(written: string | undefined): AgentDefinition {
    const agent = this.find(written);
    if (agent) return agent;
    const names = this.#agents.map(({ name }) => name);
    const more = names.length > MAX_NAMED ? ", …" : "";
    throw new Error(`There is no agent named ${written}. Use one of: ${names.slice(0, MAX_NAMED).join(", ")}${more}.`);
  }

  /** Parses only the files that are new or changed. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#scan());
  }

  async #scan(): Promise<void> {
    const { options, setup, emit } = this.#host;
    const places = options.bare ? [] : placesOf("agents", setup, options);
    const inScope = async (wanted: Place["scope"]): Promise<AgentDefinition[]> =>
      (await Promise.all(places.filter(({ scope }) => scope === wanted).map((place) => this.#inPlace(place)))).flat();
    const found = await Promise.all([
      inScope("managed"),
      this.#given,
      inScope("project"),
      inScope("user"),
      ...setup.plugins.flatMap((plugin) => plugin.agentPaths.map((path) => this.#inPlugin(plugin, path))),
    ]);
    const before = this.#agents.map(({ name }) => name).join();
    this.#agents = firstOfEachName([...found.flat(), ...BUILT_IN_AGENTS]);
    if (this.#agents.map(({ name }) => name).join() !== before) emit({ type: "changed" });
  }

  #inPlace(place: Place): Promise<AgentDefinition[]> {
    const refusal: Refusal = (path, real) => (this.#host.options.trust ? undefined : linkRefusal(place, path, real));
    return this.#load(place.folder, refusal, (source, { data, body }) => {
      if (Object.keys(data).length === 0 && isReadme(source)) return undefined;
      return defineAgent({ ...checkedIdentity(data), prompt: body.trim(), origin: place.scope, source }, data);
    });
  }

  #inPlugin(plugin: Plugin, top: string): Promise<AgentDefinition[]> {
    const refusal: Refusal = (_, real) =>
      isInside(realpathSync(plugin.root), real) ? undefined : "it leads out of its plugin";
    return this.#load(top, refusal, (source, { data, body }) => {
      if (Object.keys(data).length === 0 && isReadme(source)) return undefined;
      const folders = source === top ? [] : relative(top, dirname(source)).split(sep);
      const fields = byPlainKey(data);
      const own = textField(fields.name) ?? basename(source).slice(0, -".md".length);
      const name = [plugin.name, ...folders, own].filter(Boolean).join(":").replace(/\s+/g, " ");
      const description = textField(fields.description) ?? `An agent of the plugin ${plugin.name}`;
      return defineAgent({ name, description, prompt: plugin.substitute(body).trim(), origin: "plugin", source }, data);
    });
  }

  async #load(
    top: string,
    refusal: Refusal,
    define: (path: string, file: FrontMatter) => AgentDefinition | undefined,
  ): Promise<AgentDefinition[]> {
    const agents: AgentDefinition[] = [];
    const seen = new Set<string>();
    const visit = async (path: string, depth: number): Promise<void> => {
      try {
        const real = realpathSync(path);
        const stats = statSync(real);
        if (seen.has(real) || !(stats.isDirectory() ? depth < MAX_DEPTH : /\.md$/i.test(path))) return;
        seen.add(real);
        const why = refusal(path, real);
        if (why) throw new Error(why);
        if (stats.isDirectory()) {
          const names = readdirSync(path).filter((name) => !name.startsWith(".") && name !== "node_modules");
          for (const name of names.sort()) await visit(join(path, name), depth + 1);
          return;
        }
        const agent = define(path, await this.#read(path, `${stats.ctimeMs} ${stats.size}`));
        if (agent) agents.push(agent);
      } catch (error) {
        this.#warn(`Skipped the agent ${path}: ${messageOf(error)}.`);
      }
    };
    if (existsSync(top)) await visit(top, 0);
    return agents;
  }

  async #read(path: string, stamp: string): Promise<FrontMatter> {
    const known = this.#parsed.get(path);
    const file = known?.stamp === stamp ? known.file : await readDefinition(path);
    this.#parsed.set(path, { stamp, file });
    return file;
  }
}

function givenAgent(name: string, fields: Json): AgentDefinition {
  try {
    if (!isJsonObject(fields)) throw new Error("it is not an object");
    const prompt = textField(fields.prompt);
    if (prompt === undefined) throw new Error("it has no prompt");
    return defineAgent(
      { ...checkedIdentity({ ...fields, name }), prompt, origin: "given", source: "--agents" },
      fields,
    );
  } catch (error) {
    throw new ConfigError(`The agent ${JSON.stringify(name)} in --agents cannot be used: ${messageOf(error)}.`);
  }
}

function firstOfEachName(agents: AgentDefinition[]): AgentDefinition[] {
  return firstOfEach(agents, ({ name }) => name);
}

function folded(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
}

function isReadme(path: string): boolean {
  return /^readme\b/i.test(basename(path));
}
