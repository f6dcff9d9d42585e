import { existsSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { isInside, oneAtATime } from "@haru/agent-core";
import { Boundary, compileGlobs, type Wish } from "@haru/agent-sessions";
import type { Host } from "../host.ts";
import type { Plugin } from "../plugins/types.ts";
import { bundledSkills } from "./bundled.ts";
import { keyOf, namesOf, settleNames, slugOf } from "./naming.ts";
import { linkRefusal, type Place, placesIn, placesOf } from "./places.ts";
import { readDefinition, readFields } from "./read-definition.ts";
import { type Found, Scanner, type Spot, skipped, stampOf } from "./scan.ts";
import { HEADING_KEY, type Heading, headingOf, type Skill } from "./skill.ts";

interface Source {
  kind: Skill["kind"];
  path: string;
  place?: Place;
  plugin?: Plugin;
  /** For a folder below the working directory: what sets its names apart, should they be taken. */
  prefix?: string;
}

const KINDS = ["skills", "commands"] as const;
const SCOPES = ["managed", "user", "project"];
const FILES_BETWEEN_PAUSES = 100;

/** The skills and commands that a session has now. A file is read again only when it has changed. */
export class Catalogue {
  /** The array is replaced whenever anything about them may have changed. */
  skills: Skill[] = [];
  problems: string[] = [];
  /** Links out of the project that the user has not agreed to. */
  withheldLinks: Wish[] = [];
  readonly #host: Host;
  readonly #read = new Map<string, { stamp: string; outcome: Heading | Error }>();
  readonly #touched: string[] = [];
  readonly #visitedFolders = new Set<string>();
  readonly #nestedFolders: string[] = [];
  /** The files of skills whose `paths` a touched file has matched. */
  readonly #awake = new Set<string>();
  #named = new Map<string, Skill>();
  #state = "";
  readonly #inTurn = oneAtATime();

  constructor(host: Host) {
    this.#host = host;
    this.#adopt(bundledSkills());
  }

  find(name: string): Skill | undefined {
    return this.#named.get(keyOf(name.trim().replace(/^\//, "")));
  }

  /** Whether it waits for a file that its `paths` match. */
  isDormant({ paths, path }: Skill): boolean {
    return paths.length > 0 && !this.#awake.has(path);
  }

  refresh(): Promise<void> {
    return this.#inTurn(() => this.#scan()).catch((error: unknown) => this.#host.warn(skipped("skills", error)));
  }

  touched(paths: string[]): void {
    this.#touched.push(...paths);
  }

  /** Loads and wakes the skills that the files touched since the last call bring with them. */
  async follow(): Promise<void> {
    const paths = this.#touched.splice(0);
    if (paths.length === 0) return;
    const known = this.#nestedFolders.length;
    if (!this.#host.options.bare) for (const path of paths) this.#visit(dirname(path));
    if (this.#nestedFolders.length > known) await this.refresh();
    for (const skill of this.skills.filter((skill) => this.isDormant(skill))) {
      const matches = await compileGlobs(skill.paths);
      if (!paths.some((path) => isInside(skill.base, path) && matches(relative(skill.base, path)))) continue;
      this.#awake.add(skill.path);
      this.skills = [...this.skills];
    }
  }

  #visit(folder: string): void {
    const { cwd, homes } = this.#host.setup;
    if (folder === cwd || this.#visitedFolders.has(folder) || !isInside(cwd, folder)) return;
    this.#visitedFolders.add(folder);
    this.#visit(dirname(folder));
    if (relative(cwd, folder).split(sep).includes("node_modules")) return;
    const places = KINDS.flatMap((kind) => placesIn(folder, kind, new Boundary(cwd, homes.userHome)));
    if (places.some((place) => existsSync(place.folder))) this.#nestedFolders.push(folder);
  }

  /** Strongest first. */
  #sources(): Source[] {
    const { setup, options } = this.#host;
    const sourceOf = (kind: Skill["kind"], place: Place): Source => ({ kind, place, path: place.folder });
    const rank = ({ place }: Source): number => SCOPES.indexOf(place?.scope ?? "");
    const usual = KINDS.flatMap((kind) => placesOf(kind, setup, options).map((place) => sourceOf(kind, place)));
    const nested = this.#nestedFolders.flatMap((folder) => {
      const boundary = new Boundary(setup.cwd, setup.homes.userHome);
      const prefix = relative(setup.cwd, folder).split(sep).map(slugOf).join(":");
      return KINDS.flatMap((kind) =>
        placesIn(folder, kind, boundary).map((place) => ({ ...sourceOf(kind, place), prefix })),
      );
    });
    const ofPlugins = setup.plugins.flatMap((plugin): Source[] => [
      ...plugin.skillFolders.map((path): Source => ({ kind: "skills", path, plugin })),
      ...plugin.commandPaths.map((path): Source => ({ kind: "commands", path, plugin })),
    ]);
    return options.bare ? ofPlugins : [...usual.sort((a, b) => rank(a) - rank(b)), ...nested, ...ofPlugins];
  }

  async #scan(): Promise<void> {
    const skills: Skill[] = [];
    const stamps = new Map<string, string>();
    const problems: string[] = [];
    const withheld: Wish[] = [];
    for (const source of this.#sources()) {
      for (const found of await this.#search(source, problems, withheld)) {
        if (stamps.has(found.real)) continue;
        const stamp = stampOf(found.stats);
        stamps.set(found.real, found.path + stamp);
        const known = this.#read.get(found.real);
        const outcome = known?.stamp === stamp ? known.outcome : await this.#load(found, stamp);
        if (outcome instanceof Error) problems.push(skipped(found.path, outcome));
        else skills.push(this.#skillOf(outcome, found, source, skills));
      }
    }
    for (const real of this.#read.keys()) if (!stamps.has(real)) this.#read.delete(real);
    for (const problem of problems) if (!this.problems.includes(problem)) this.#host.warn(problem);
    this.problems = problems;
    this.withheldLinks = withheld;

    const before = this.#state;
    this.#adopt([...skills, ...bundledSkills()], [...stamps.values()].join());
    if (this.#state !== before) this.#host.emit({ type: "changed" });
  }

  /** Searches again while it meets links out of the project that the user has agreed to. */
  async #search(source: Source, problems: string[], withheld: Wish[], agreed = new Set<string>()): Promise<Found[]> {
    const { kind, path, plugin, place } = source;
    const refused: { link: Spot; wish: Wish; refusal: string }[] = [];
    const scanner = new Scanner((link) => {
      const refusal = place && !agreed.has(link.path) && linkRefusal(place, link.path, link.real);
      if (refusal) refused.push({ link, refusal, wish: { label: "link", value: `${link.path} → ${link.real}` } });
      return !refusal;
    });
    const found = kind === "skills" ? scanner.skills(path, plugin !== undefined) : scanner.commands(path);
    const before = agreed.size;
    for (const { link, wish } of refused) {
      if (!(await this.#host.setup.configuration.unagreed([wish]))) agreed.add(link.path);
    }
    if (agreed.size > before) return this.#search(source, problems, withheld, agreed);
    problems.push(...scanner.problems);
    for (const { link, wish, refusal } of refused) {
      problems.push(`${skipped(link.path, refusal)} /reload-skills or --trust can allow it.`);
      withheld.push(wish);
    }
    return found;
  }

  async #load({ real, stats }: Found, stamp: string): Promise<Heading | Error> {
    // Reading is synchronous, which is fastest, so a screen gets its turn now and then.
    if ((this.#read.size + 1) % FILES_BETWEEN_PAUSES === 0) await new Promise(setImmediate);
    const outcome = await readFields(real, stats, HEADING_KEY).then(headingOf, (error: Error) => error);
    this.#read.set(real, { stamp, outcome });
    return outcome;
  }

  #skillOf(heading: Heading, { path, real, names }: Found, source: Source, earlier: Skill[]): Skill {
    const { kind, place, plugin, prefix } = source;
    const isCommand = kind === "commands";
    const [own = "", ...aliases] = namesOf(names, isCommand ? undefined : heading.label, plugin?.name);
    const isTaken = prefix !== undefined && earlier.some(({ name }) => keyOf(name) === keyOf(own));
    return {
      ...heading,
      name: isTaken ? `${prefix}:${own}` : own,
      aliases,
      path,
      read: () => readDefinition(real),
      kind,
      plugin,
      scope: place?.scope ?? "plugin",
      base: place?.scope === "project" ? dirname(dirname(place.folder)) : this.#host.setup.cwd,
      paths: isCommand ? [] : heading.paths,
    };
  }

  #adopt(found: Skill[], stamps = ""): void {
    const { skillOverrides = {} } = this.#host.setup.configuration.settings;
    const overrides = new Map(Object.entries(skillOverrides).map(([name, value]) => [keyOf(name), value]));
    const kept = found.filter((skill) => {
      const override = skill.plugin ? undefined : overrides.get(keyOf(skill.name));
      if (override === "name-only") skill.isNameOnly = true;
      if (override === "user-invocable-only") skill.isForModel = false;
      return override !== "off";
    });
    this.#named = settleNames(kept);
    this.skills = [...new Set(this.#named.values())];
    const chosen = this.#host.options.skills?.map((name) => this.find(name));
    if (chosen) for (const skill of this.skills) skill.isForModel &&= chosen.includes(skill);
    this.#state = JSON.stringify(skillOverrides) + stamps;
  }
}
