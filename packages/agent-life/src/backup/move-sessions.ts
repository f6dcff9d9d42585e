import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { lstat, readdir, readlink, rename, rm, stat, symlink, utimes } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { objectOf, parseJson, sessionsFolder, storeFolder } from "@haru/agent-sdk";
import { namesIn } from "../files/disk.ts";
import { projectFolder } from "../memory/layout.ts";
import { type Mover, movedJson } from "./paths.ts";

const NEWLINE = 0x0a;
/** The entries that haru acts on. What a model has been sent is never changed. */
const WITH_PATHS = ["session", "moved", "watch", "changes", "rewind"];

/** Files sessions, checkpoints and project memory under their projects' new paths. */
export async function moveProjects(
  home: string,
  repositories: string[],
  move: Mover,
  signal: AbortSignal,
): Promise<void> {
  const folders = new Set<string>();
  const sessions = join(home, "sessions");
  for (const entry of existsSync(sessions) ? await readdir(sessions, { recursive: true, withFileTypes: true }) : []) {
    if (entry.isFile() && entry.name.endsWith(".jsonl")) {
      await moveTimeline(join(entry.parentPath, entry.name), move, folders, signal);
    }
  }
  const namesBy = (locate: (home: string, root: string) => string, roots: Iterable<string>): Map<string, string> =>
    new Map([...roots].map((root) => [basename(locate(home, root)), basename(locate(home, move(root)))]));
  const sessionNames = namesBy(sessionsFolder, folders);
  await relink(sessions, sessionNames);
  await refile(sessions, sessionNames);
  await refile(dirname(storeFolder(home, "/")), namesBy(storeFolder, folders));
  await refile(dirname(projectFolder(home, "/")), namesBy(projectFolder, repositories));
}

/** Adds each folder that the session has worked in to `folders`. */
async function moveTimeline(path: string, move: Mover, folders: Set<string>, signal: AbortSignal): Promise<void> {
  const marks = WITH_PATHS.map((type) => `"type":"${type}"`);
  const moveLine = (line: Buffer): Buffer | string => {
    const entry = marks.some((mark) => line.includes(mark)) ? objectOf(parseJson(line.toString().trim())) : {};
    if (!WITH_PATHS.includes(String(entry.type))) return line;
    for (const folder of [entry.cwd, entry.from, entry.to]) if (typeof folder === "string") folders.add(folder);
    const moved = objectOf(movedJson(entry, move));
    const firstCwd = moved.cwd === entry.cwd ? entry.firstCwd : (entry.firstCwd ?? entry.cwd);
    return `${JSON.stringify({ ...moved, firstCwd })}\n`;
  };
  async function* moveLines(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer | string> {
    let pieces: Buffer[] = [];
    for await (const chunk of chunks) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        yield moveLine(Buffer.concat([...pieces, chunk.subarray(start, end + 1)]));
        [pieces, start] = [[], end + 1];
      }
      pieces.push(chunk.subarray(start));
    }
    yield moveLine(Buffer.concat(pieces));
  }
  const [{ mtime }, moved] = [await stat(path), `${path}.moved`];
  await pipeline(createReadStream(path), moveLines, createWriteStream(moved, { flags: "wx", mode: 0o600 }), { signal });
  await utimes(moved, mtime, mtime);
  await rename(moved, path);
}

/** A session that was resumed in another folder is listed there by a link. */
async function relink(sessions: string, names: Map<string, string>): Promise<void> {
  for (const folder of namesIn(sessions)) {
    for (const link of namesIn(join(sessions, folder)).map((name) => join(sessions, folder, name))) {
      const [, old = "", file = ""] = /^\.\.\/([^/]+)\/([^/]+)$/.exec(await readlink(link).catch(() => "")) ?? [];
      if (!old) continue;
      const name = names.get(old) ?? old;
      await rm(link);
      if (name !== (names.get(folder) ?? folder)) await symlink(join("..", name, file), link);
    }
  }
}

/** Renames the folders in `parent`, by way of a place apart, since one's new name may be another's old one. */
async function refile(parent: string, names: Map<string, string>): Promise<void> {
  const moving = namesIn(parent).flatMap((old) => {
    const name = names.get(old);
    return name && name !== old
      ? [{ old: join(parent, old), aside: join(parent, `.moving-${old}`), to: join(parent, name) }]
      : [];
  });
  for (const { old, aside } of moving) await rename(old, aside);
  for (const { aside, to } of moving) await merge(aside, to);
}

/** Of two files with one name, the one that was there is kept beside the other. */
async function merge(from: string, to: string): Promise<void> {
  const there = await lstat(to).catch(() => undefined);
  if (there?.isDirectory() && (await lstat(from)).isDirectory()) {
    for (const name of namesIn(from)) await merge(join(from, name), join(to, name));
    return rm(from, { recursive: true });
  }
  if (there) await merge(to, join(dirname(to), `earlier-${basename(to)}`));
  await rename(from, to);
}
