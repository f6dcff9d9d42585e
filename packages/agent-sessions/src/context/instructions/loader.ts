import { basename, dirname, join, resolve } from "node:path";
import { isInside, oneAtATime } from "@haru/agent-core";
import type { SettingSource } from "../../settings/configuration-types.ts";
import { Boundary } from "./boundary.ts";
import { Collector, type LoadedInstructions, type Origin } from "./collector.ts";
import { compileGlobs } from "./globs.ts";
import { finderIn, foldersDownTo, realPathOf } from "./paths.ts";

export interface InstructionOptions {
  cwd: string;
  userHome: string;
  haruHome: string;
  claudeHome: string;
  /** The folder of the machine's managed CLAUDE.md. */
  systemDir: string;
  /** The levels to read, beside the managed file. By default, all. */
  levels?: SettingSource[];
  /** Globs of absolute paths to leave out. They do not apply to the managed file. */
  excludes?: string[];
  /** Whether permission rules keep a file from the model. The user's own instruction files are not asked about. */
  isWithheld?: (absolutePath: string) => boolean;
}

/** Gives each file once. To read them afresh, make a new loader. */
export interface InstructionLoader {
  /** What applies from the start of a session. Later calls give the same answer. */
  atStart(): Promise<LoadedInstructions>;
  /** What applies to this file and has not been given yet: its folders' files, and rules with `paths:`. */
  forFile(absolutePath: string): Promise<LoadedInstructions>;
}

export function createInstructionLoader(options: InstructionOptions): InstructionLoader {
  const cwd = realPathOf(options.cwd);
  const boundary = new Boundary(cwd, realPathOf(options.userHome));
  const visited = new Set<string>();
  let started: Promise<{ collector: Collector; loaded: LoadedInstructions }> | undefined;
  // Calls take turns, so that parallel reads cannot both be given the same file.
  const inTurn = oneAtATime();

  const addFoldersDownTo = async (collector: Collector, deepest: string): Promise<void> => {
    for (const folder of foldersDownTo(deepest).filter((folder) => !visited.has(folder))) {
      visited.add(folder);
      await addFolder(collector, folder, options);
    }
  };

  const start = (): NonNullable<typeof started> => {
    started ??= compileGlobs(options.excludes ?? []).then(async (isExcluded) => {
      const collector = new Collector(boundary, options.userHome, isExcluded, options.isWithheld ?? (() => false));
      await addOwnFiles(collector, options);
      await addFoldersDownTo(collector, cwd);
      return { collector, loaded: collector.take() };
    });
    return started;
  };

  const loadFor = async (path: string): Promise<LoadedInstructions> => {
    const { collector } = await start();
    const folder = realPathOf(dirname(path));
    if (isInside(boundary.root, folder)) await addFoldersDownTo(collector, folder);
    await collector.addRulesFor([path, join(folder, basename(path)), realPathOf(path)]);
    return collector.take();
  };

  return {
    atStart: async () => (await start()).loaded,
    forFile: (path) => inTurn(() => loadFor(resolve(cwd, path))),
  };
}

function reads(level: SettingSource, { levels }: InstructionOptions): boolean {
  return levels?.includes(level) ?? true;
}

async function addOwnFiles(collector: Collector, options: InstructionOptions): Promise<void> {
  const user: Origin = { kind: "user" };
  const inClaudeHome = finderIn(options.claudeHome);
  for (const path of finderIn(options.systemDir)("CLAUDE.md")) await collector.addFile(path, { kind: "system" });
  if (!reads("user", options)) return;
  for (const path of inClaudeHome("CLAUDE.md")) await collector.addFile(path, user);
  for (const path of inClaudeHome("rules")) await collector.addRules(path, user);
  for (const path of finderIn(options.haruHome)("AGENTS.md")) await collector.addFile(path, user);
}

async function addFolder(collector: Collector, folder: string, options: InstructionOptions): Promise<void> {
  const origin: Origin = { kind: "folder", folder };
  const here = finderIn(folder);
  const under = (parent: string, name: string): string[] => here(parent).flatMap((path) => finderIn(path)(name));
  if (reads("project", options)) {
    for (const name of ["CLAUDE.md", "AGENTS.md"]) {
      for (const path of [...here(name), ...under(".claude", name)]) await collector.addFile(path, origin);
    }
    for (const path of [...under(".claude", "rules"), ...under(".agents", "rules")]) {
      await collector.addRules(path, origin);
    }
  }
  if (!reads("local", options)) return;
  for (const path of here("CLAUDE.local.md")) await collector.addFile(path, origin);
}
