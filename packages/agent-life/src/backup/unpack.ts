import { createReadStream } from "node:fs";
import { mkdir, open, symlink } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { createGunzip } from "node:zlib";
import { isInside } from "@haru/agent-sdk";
import { entries, type ReadEntry } from "tar";
import { ABOUT, type About, CHATS, CONTENT, parseAbout, Refusal } from "./about.ts";
import { staysOnMachine } from "./survey.ts";

const MAX_ABOUT_BYTES = 8 * 2 ** 20;
const NOT_A_BACKUP = "is not a backup of haru's";

/** Unpacks an archive into an empty folder. It resolves only once the archive's checksum has been seen to hold. */
export async function unpack(file: string, folder: string, signal: AbortSignal): Promise<About> {
  const [input, unzipped] = [createReadStream(file), createGunzip()];
  input.on("error", (error) => unzipped.destroy(error)).pipe(unzipped);
  // The reader below hears of damage, but only once it has begun to read.
  unzipped.on("error", () => {});
  const chunks: AsyncIterator<Uint8Array> = unzipped[Symbol.asyncIterator]();
  // Without `return`, so that the reader cannot close it before the checksum at its very end.
  const lent = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
  const links: [path: string, target: string][] = [];
  let about: About | undefined;
  try {
    await mkdir(join(folder, CONTENT), { mode: 0o700 });
    for await (const entry of entries(lent, { strict: true })) {
      signal.throwIfAborted();
      if (about) await place(entry, folder, links, signal);
      else if (entry.path === ABOUT && entry.size <= MAX_ABOUT_BYTES) about = parseAbout(await entry.text());
      else break;
    }
    if (!about) throw new Refusal(NOT_A_BACKUP);
    while (!(await chunks.next()).done) signal.throwIfAborted();
  } catch (error) {
    throw /incorrect header check/.test(String(error)) ? new Refusal(NOT_A_BACKUP) : error;
  } finally {
    input.destroy();
    unzipped.destroy();
  }
  // Last, so that nothing is written through one.
  for (const [path, target] of links) await symlink(target, path);
  return about;
}

async function place(entry: ReadEntry, parent: string, links: [string, string][], signal: AbortSignal): Promise<void> {
  const [top = "", ...names] = entry.path.replace(/\/$/, "").split("/");
  if (![CONTENT, CHATS].includes(top) || names.some((name) => ["", ".", ".."].includes(name))) {
    throw new Refusal(`holds ${entry.path}, which is outside the home`);
  }
  if (top === CONTENT && names.some((_, index) => staysOnMachine(names.slice(0, index + 1).join("/")))) return;
  const [folder, path] = [join(parent, top), join(parent, top, ...names)];
  await mkdir(entry.type === "Directory" ? path : dirname(path), { recursive: true, mode: 0o700 });
  if (entry.type === "File") await write(entry, path, signal);
  else if (entry.type === "SymbolicLink") {
    const target = entry.linkpath ?? "";
    const reached = join(dirname(path), target);
    // In any but its shortest form, a target could climb out by way of another link.
    if (names.length === 0 || !isInside(folder, reached) || target !== (relative(dirname(path), reached) || ".")) {
      throw new Refusal(`holds the link ${entry.path}, which leads out of the home`);
    }
    links.push([path, target]);
  } else if (entry.type !== "Directory") throw new Refusal(`holds ${entry.path}, which is not a file`);
}

/** Its time is kept, since sessions are listed by it. */
async function write({ body, mode = 0, mtime }: ReadEntry, path: string, signal: AbortSignal): Promise<void> {
  await using file = await open(path, "wx", mode & 0o100 ? 0o700 : 0o600);
  for await (const chunk of body) {
    signal.throwIfAborted();
    await file.writeFile(chunk);
  }
  if (mtime) await file.utimes(mtime, mtime);
}
