import { readFile, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { ConfigError, type Environment, messageOf } from "@haru/agent-sdk";
import * as tar from "tar";
import { type Files, MAX_BYTES, sizeLimit, staysBehind, tooLarge, withTemporaryFolder, writeFiles } from "./files.ts";

/** Beside the skill's folder in an archive: `{version, memory}`. */
export const ABOUT = "haru-skill.json";
/** Room for the headers of the most files that there may be. */
const MAX_ARCHIVE_BYTES = MAX_BYTES + 32 * 2 ** 20;

type Entry = Pick<tar.ReadEntry, "path" | "type" | "mode">;

export function pack(files: Files, env: Environment): Promise<Buffer> {
  return withTemporaryFolder(env, async (folder) => {
    const cwd = join(folder, "content");
    await writeFiles(cwd, files);
    return buffer(tar.create({ cwd, gzip: true, portable: true, strict: true }, [...files.keys()]));
  });
}

/** The files of a tar archive, gzipped or not. Nothing is written, so no entry can reach the disk by itself. */
export async function unpack(file: string): Promise<Files> {
  if ((await stat(file)).size > MAX_ARCHIVE_BYTES) throw tooLarge();
  const bytes = unzipped(await readFile(file), file);
  const isTar = bytes.toString("latin1", 257, 262) === "ustar";
  if (!isTar) throw new ConfigError(`${file} is not a tar archive. Unpack it, and import the folder.`);

  try {
    return filesIn(bytes);
  } catch (error) {
    throw new ConfigError(`${file} cannot be imported: ${messageOf(error)}`);
  }
}

function filesIn(archive: Buffer): Files {
  const parser = new tar.Parser({ strict: true });
  parser.push(archive);
  parser.end();
  const files: Files = new Map();
  const admit = sizeLimit();
  let [entry, pieces]: [Entry | undefined, Uint8Array[]] = [undefined, []];
  for (let event = parser.next(); event && event.type !== "end"; event = parser.next()) {
    if (event.type === "entry") {
      admit(event.entry.size);
      [entry, pieces] = [event.entry, []];
    } else if (event.type === "body") pieces.push(event.data);
    else if (entry && isWanted(entry)) {
      const isExecutable = ((entry.mode ?? 0) & 0o100) !== 0;
      files.set(posix.normalize(entry.path), { bytes: Buffer.concat(pieces), isExecutable });
    }
  }
  return files;
}

function isWanted({ path, type }: Entry): boolean {
  if (/^\/|\\|(^|\/)\.\.(\/|$)/.test(path)) throw new Error(`${path} leads out of its folder`);
  // A Mac's tar adds a ._ file for each that has attributes.
  if (type === "Directory" || staysBehind(path) || posix.basename(path).startsWith("._")) return false;
  if (!/^(Old|Contiguous)?File$/.test(type)) throw new Error(`${path} is a link or a device, not a file`);
  return true;
}

function unzipped(bytes: Buffer, file: string): Buffer {
  try {
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return isGzip ? gunzipSync(bytes, { maxOutputLength: MAX_ARCHIVE_BYTES }) : bytes;
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : new ConfigError(`${file} is damaged: ${messageOf(error)}`);
  }
}
