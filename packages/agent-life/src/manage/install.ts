import { existsSync, lstatSync, mkdirSync, realpathSync, renameSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ConfigError, withLock } from "@haru/agent-sdk";
import { lockFor } from "../files/locks.ts";
import { forgetVariables } from "../programs/variables.ts";
import { type Files, filtered, isData, isSame, snapshot, writeFiles } from "./files.ts";
import type { SkillsHome } from "./installed.ts";
import { findInstalled, skillsFolder } from "./installed.ts";

export interface Installation {
  id: string;
  /** Any `data/` among them is used only if the skill has none yet. */
  files: Files;
  /** The code that the user agreed to replace. Without it, the id must be free. */
  replaces?: Files;
  /** Files that belong elsewhere under haru's home, by their path from there. They replace what is there. */
  others?: Files;
}

type Move = [from: string, to: string];

export async function withSkillsLocked<T>({ haruHome }: SkillsHome, work: () => Promise<T>): Promise<T> {
  return withLock(await lockFor(haruHome, "installed skills"), work);
}

/** Puts a whole skill in place, or changes nothing. Its data, packages and own secrets stay. Gives its folder. */
export function install(home: SkillsHome, { id, files, replaces, others = new Map() }: Installation): Promise<string> {
  return withSkillsLocked(home, async () => {
    await mkdir(skillsFolder(home), { recursive: true, mode: 0o700 });
    const installed = await findInstalled(home, id);
    const folder = installed?.folder ?? join(skillsFolder(home), id);
    const place = existsSync(folder) ? realpathSync(folder) : folder;
    // On the same disk as their places, and hidden from the listing.
    const stage = await mkdtemp(join(dirname(place), ".haru-install-"));
    const otherStage = await mkdtemp(join(home.haruHome, ".install-"));
    const [fresh, aside] = [join(stage, "new"), join(stage, "old")];
    let isSafeToClear = true;
    try {
      await writeFiles(fresh, existsSync(join(place, "data")) ? filtered(files, (path) => !isData(path)) : files);
      await writeFiles(join(otherStage, "new"), others);

      const old = existsSync(place) ? await snapshot(place) : undefined;
      if (replaces && !(old && isSame(old.files, replaces))) {
        throw new Error(`${id} was changed in the meantime, so it was left as it is.`);
      }
      if (!replaces && (installed || old?.files.size)) throw new ConfigError(`${folder} is there already.`);
      // A skill that was deleted by hand must not leave its secrets to a stranger with its id.
      if (!installed) await forgetVariables(home.haruHome, id);

      const moves = [...others.keys()].flatMap((path): Move[] => {
        const [target, staged] = [join(home.haruHome, path), join(otherStage, "new", path)];
        return [...(existsSync(target) ? [[target, join(otherStage, "old", path)] as Move] : []), [staged, target]];
      });
      if (old) moves.push([place, aside]);
      moves.push([fresh, place]);
      const kept = old?.rest.filter((path) => !lstatSync(join(fresh, path), { throwIfNoEntry: false })) ?? [];
      moves.push(...kept.map((path): Move => [join(aside, path), join(place, path)]));

      isSafeToClear = false;
      const failure = moveAll(moves);
      isSafeToClear = true;
      if (failure) throw failure;
      return folder;
    } finally {
      for (const each of isSafeToClear ? [stage, otherStage] : []) await rm(each, { recursive: true, force: true });
    }
  });
}

/** Synchronous, so that no signal is handled halfway. After a failure it moves all back, and gives the error. */
function moveAll(moves: Move[]): unknown {
  const done: Move[] = [];
  try {
    for (const [from, to] of moves) {
      mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
      renameSync(from, to);
      done.unshift([from, to]);
    }
    return undefined;
  } catch (error) {
    for (const [from, to] of done) renameSync(to, from);
    return error;
  }
}
