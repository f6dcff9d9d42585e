import { createWriteStream } from "node:fs";
import { type FileHandle, open, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Pack, WriteEntry } from "tar";
import { copyDatabase, isDatabase, JOURNAL } from "../manage/portable.ts";
import { ABOUT, type About, CONTENT, isDamage } from "./about.ts";
import { type Item, unlessGone } from "./survey.ts";

const CHUNK_BYTES = 256 * 1024;

export interface Packing {
  about: About;
  items: Item[];
  /** By name, the text to pack in place of a file's own. */
  texts: Map<string, string>;
  /** A private folder, for the copy of one database at a time. */
  scratch: string;
  /** It is given the name of each database that is packed as it is, since it cannot be read. */
  damaged: string[];
}

/** Writes the archive, a piece of one file at a time. */
export async function pack(file: string, packing: Packing, signal: AbortSignal): Promise<void> {
  const archive = new Pack({ strict: true }).add(entriesOf(packing)).end();
  await pipeline(archive, createGzip(), createWriteStream(file, { flags: "wx", mode: 0o600 }), { signal });
  await using written = await open(file, "r+");
  await written.sync();
}

async function* entriesOf({ about, items, texts, scratch, damaged }: Packing): AsyncIterable<WriteEntry> {
  yield new WriteEntry({ path: ABOUT, mode: 0o600, mtime: new Date() }, `${JSON.stringify(about, null, 2)}\n`);
  const databases = new Set<string>();
  for (const item of items) {
    const path = join(CONTENT, item.name);
    if (item.kind === "link") {
      yield new WriteEntry({ path, type: "SymbolicLink", linkpath: item.target, mode: 0o777 });
      continue;
    }
    const header = { path, mode: item.stats.mode & 0o100 ? 0o700 : 0o600, mtime: item.stats.mtime };
    if (item.kind === "folder") yield new WriteEntry({ ...header, type: "Directory" });
    else if (texts.has(item.name)) yield new WriteEntry(header, texts.get(item.name));
    // Sorted, a journal comes after its database, whose copy has what it holds.
    else if (!databases.has(item.name.replace(JOURNAL, ""))) {
      await using original = await unlessGone(open(item.source));
      if (!original) continue;
      const { buffer: head } = await original.read(Buffer.alloc(16), 0, 16, 0);
      await using copy = isDatabase(head) ? await copyOf(item.source, join(scratch, "database")) : undefined;
      if (copy) databases.add(item.name);
      else if (isDatabase(head)) damaged.push(item.name);
      yield await entryOf(header, copy ?? original);
    }
  }
}

/** Undefined if the database is damaged, which is no reason to go without a backup of the rest. */
async function copyOf(database: string, path: string): Promise<FileHandle | undefined> {
  try {
    copyDatabase(database, path);
    return await open(path);
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  } finally {
    await rm(path, { force: true });
  }
}

/** What is appended from now on, as to an open session, is left for the next backup. */
async function entryOf(header: { path: string; mode: number; mtime: Date }, file: FileHandle): Promise<WriteEntry> {
  const { size } = await file.stat();
  async function* body(): AsyncIterable<Uint8Array> {
    for (let at = 0; at < size; ) {
      const length = Math.min(CHUNK_BYTES, size - at);
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, at);
      if (bytesRead === 0) throw new Error(`${header.path} shrank while it was read. Try again.`);
      at += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
  return new WriteEntry({ ...header, size }, body());
}
