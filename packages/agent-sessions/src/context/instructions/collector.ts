import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, extname, join, relative } from "node:path";
import { decodeText, isInside, messageOf, onceEach } from "@haru/agent-core";
import { parseFrontMatter } from "../front-matter.ts";
import type { Boundary } from "./boundary.ts";
import { compileGlobs, globsOf } from "./globs.ts";
import { looksLikeImport, resolveMention } from "./imports.ts";
import { scanMarkdown } from "./markdown.ts";
import { isMarkdown, realPathOf } from "./paths.ts";

export interface InstructionFile {
  path: string;
  text: string;
}

export interface LoadedInstructions {
  files: InstructionFile[];
  warnings: string[];
}

/** Whose word a file is. Its imports inherit that. */
export type Origin = { kind: "system" | "user" } | { kind: "folder"; folder: string };

interface Source extends InstructionFile {
  real: string;
  origin: Origin;
}

interface ScopedRule {
  source: Source;
  matches(path: string): boolean;
}

type PathTest = (path: string) => boolean;

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_HOPS = 4;

/** Reads instruction files and what they import, and hands each over once. */
export class Collector {
  readonly #boundary: Boundary;
  readonly #userHome: string;
  readonly #isExcluded: PathTest;
  readonly #isWithheld: PathTest;
  /** The fewest hops by which each real path was reached: a shorter way lets its imports go further. */
  readonly #hops = new Map<string, number>();
  readonly #texts = new Set<string>();
  readonly #ruleFolders = new Set<string>();
  readonly #scopedRules = new Set<ScopedRule>();
  readonly #warn = onceEach((warning) => this.#loaded.warnings.push(warning));
  #loaded: LoadedInstructions = { files: [], warnings: [] };

  constructor(boundary: Boundary, userHome: string, isExcluded: PathTest, isWithheld: PathTest) {
    this.#boundary = boundary;
    this.#userHome = userHome;
    this.#isExcluded = isExcluded;
    this.#isWithheld = isWithheld;
  }

  /** What was added since the last call. */
  take(): LoadedInstructions {
    const loaded = this.#loaded;
    this.#loaded = { files: [], warnings: [] };
    return loaded;
  }

  async addFile(path: string, origin: Origin, hops = 0): Promise<void> {
    const source = await this.#read(path, origin, hops);
    if (source) await this.#add(source, hops);
  }

  /** Adds the rules under `folder`, but holds back those with `paths:` until `addRulesFor` matches them. */
  async addRules(folder: string, origin: Origin): Promise<void> {
    const real = realPathOf(folder);
    if (this.#ruleFolders.has(real)) return;
    const entries = await this.#attempt(folder, () => {
      if (origin.kind === "folder") refuseIf(this.#boundary.refusal(origin.folder, folder, real, "folder"));
      this.#ruleFolders.add(real);
      return readdirSync(real).sort();
    });
    for (const path of (entries ?? []).map((entry) => join(folder, entry))) {
      const stats = await this.#attempt(path, () => statSync(path));
      if (stats?.isDirectory()) await this.addRules(path, origin);
      else if (stats && isMarkdown(path)) await this.#addRule(path, origin);
    }
  }

  /** `paths` are the names of one file. Globs start at the project root, or at the folder that owns the rule. */
  async addRulesFor(paths: string[]): Promise<void> {
    for (const rule of this.#scopedRules) {
      const { origin } = rule.source;
      const owner = origin.kind === "folder" ? origin.folder : this.#boundary.root;
      const bases = [owner, this.#boundary.root];
      const applies = (path: string): boolean =>
        isInside(owner, path) && bases.some((base) => isInside(base, path) && rule.matches(relative(base, path)));
      if (!paths.some(applies)) continue;
      this.#scopedRules.delete(rule);
      await this.#add(rule.source, 0);
    }
  }

  async #addRule(path: string, origin: Origin): Promise<void> {
    const file = await this.#read(path, origin, 0);
    if (!file) return;
    const { data, body } = await parseFrontMatter(file.text);
    const source = { ...file, text: body };
    const globs = globsOf(Object.entries(data).find(([key]) => key.toLowerCase() === "paths")?.[1]);
    if (globs.length === 0) await this.#add(source, 0);
    else this.#scopedRules.add({ source, matches: await compileGlobs(globs) });
  }

  async #read(path: string, origin: Origin, hops: number): Promise<Source | undefined> {
    const real = realPathOf(path);
    if ((this.#hops.get(real) ?? Infinity) <= hops) return undefined;
    if (origin.kind !== "system" && (this.#isExcluded(path) || this.#isExcluded(real))) return undefined;
    return this.#attempt(path, async () => {
      refuseIf(hops > MAX_HOPS && `it is more than ${MAX_HOPS} imports deep`);
      const stats = statSync(real);
      // `@src` points the reader at a folder; it is no import.
      if (hops > 0 && stats.isDirectory()) return undefined;
      if (origin.kind === "folder") refuseIf(this.#boundary.refusal(origin.folder, path, real, "file"));
      refuseIf(origin.kind === "folder" && this.#isWithheld(path) && "your permission rules keep it from the model");
      refuseIf(!stats.isFile() && "it is not a regular file");
      refuseIf(stats.size > MAX_FILE_BYTES && "it is larger than 4 MiB");
      const text = (await decodeText(readFileSync(real))).replace(/\r\n?/g, "\n");
      refuseIf(text.includes("\0") && "it is not text");
      if (origin.kind === "folder") refuseIf(this.#boundary.contentRefusal(real, text));
      return { path, real, origin, text };
    });
  }

  async #add(source: Source, hops: number): Promise<void> {
    const { path, real } = source;
    const isNew = !this.#hops.has(real);
    this.#hops.set(real, hops);
    // Imported code and data go in as they are: `@` and `<!--` mean something else there.
    const isProse = isMarkdown(path) || ["", ".txt"].includes(extname(path));
    const scanned = isProse ? scanMarkdown(source.text) : { text: source.text, mentions: [] };
    const text = scanned.text.replace(/^\s*\n/, "").trimEnd();
    if (isNew && text !== "" && !this.#texts.has(text)) this.#loaded.files.push({ path, text });
    this.#texts.add(text);

    for (const mention of new Set(scanned.mentions)) {
      const target = await this.#attempt(`@${mention} in ${path}`, async () => {
        const found = await resolveMention(mention, [dirname(real), dirname(path)], this.#userHome);
        refuseIf(!found && looksLikeImport(mention) && "there is no such file");
        return found;
      });
      if (target) await this.addFile(target, this.#originOfImport(source, target), hops + 1);
    }
  }

  /** A project's file does not gain the user's reach by being imported from one of theirs. */
  #originOfImport({ origin, real }: Source, target: string): Origin {
    const entersProject = !this.#boundary.isInProject(real) && this.#boundary.isInProject(target);
    return origin.kind !== "folder" && entersProject ? { kind: "folder", folder: this.#boundary.root } : origin;
  }

  async #attempt<T>(path: string, action: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      this.#warn(`Skipped ${path}: ${messageOf(error).replace(/\.$/, "")}.`);
      return undefined;
    }
  }
}

function refuseIf(reason: string | false | undefined): void {
  if (reason) throw new Error(reason);
}
