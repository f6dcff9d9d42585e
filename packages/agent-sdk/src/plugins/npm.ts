import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { MAX_FILES, MAX_MIB, type Stage, tooLarge } from "./staging.ts";
import { withoutCredentials } from "./text.ts";

/** Narrower than npm's own rules, which would also take a folder, a tarball or a git repository and run its scripts. */
const PACKAGE = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;
const VERSION = /^[\w^~<>=*][\w.^~<>=*|+ -]*$/;
const TARBALL = /\.(tgz|tar(.gz)?)$/i;

/** Unpacks a package into a new folder. npm fetches it, with the user's registries and logins, and checks its digest. */
export async function fetchPackage(
  stage: Stage,
  { package: name, version = "latest", registry }: { package: string; version?: string; registry?: string },
): Promise<string> {
  const spec = `${name}@${version}`;
  if (!PACKAGE.test(name) || !VERSION.test(version) || TARBALL.test(name) || TARBALL.test(version)) {
    throw new Error(`${withoutCredentials(spec)} is not a package and a version in a registry.`);
  }
  if (registry !== undefined && !/^https?:\/\/\S+$/i.test(registry)) {
    throw new Error(`The registry ${withoutCredentials(registry)} is not an https or http URL.`);
  }
  stage.context.progress(`Fetching ${spec}`);
  const places = [`--pack-destination=${stage.folder}`, ...(registry ? [`--registry=${registry}`] : [])];
  await stage.run("npm", ["pack", ...npmFlags(stage), ...places, "--", spec]);
  const packed = (await readdir(stage.folder)).find((file) => file.endsWith(".tgz"));
  if (!packed) throw new Error(`npm gave no tarball for ${spec}.`);
  return unpack(stage, join(stage.folder, packed));
}

/** npm runs no script and no git, and keeps its cache where the size limit sees it. */
export function npmFlags({ folder }: Stage): string[] {
  const quiet = ["--no-update-notifier", "--loglevel=error", "--fetch-retries=0"];
  return ["--ignore-scripts", "--git=false", `--cache=${join(folder, "npm")}`, ...quiet];
}

async function unpack({ folder, signal }: Stage, packed: string): Promise<string> {
  const [file, target] = [join(folder, "package.tar"), join(folder, "package")];
  await pipeline(createReadStream(packed), createGunzip(), withinLimit, createWriteStream(file), { signal });

  const tar = await import("tar");
  const entries: { path: string; size: number }[] = [];
  await tar.list({ file, onReadEntry: ({ path, size }) => entries.push({ path, size }) });
  const escaping = entries.find(({ path }) => /^[/\\]|(^|[/\\])\.\.([/\\]|$)/.test(path));
  if (escaping) throw new Error(`The path ${escaping.path} leads out of its folder.`);
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  if (entries.length > MAX_FILES || bytes > MAX_MIB * 2 ** 20) throw tooLarge();

  await mkdir(target);
  // As with npm itself, a package has no links.
  const filter = (_path: string, entry: object): boolean => "type" in entry && /File$/.test(String(entry.type));
  await tar.extract({ file, cwd: target, strip: 1, strict: true, preserveOwner: false, filter });
  return target;
}

async function* withinLimit(pieces: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const piece of pieces) {
    bytes += piece.length;
    if (bytes > MAX_MIB * 2 ** 20) throw tooLarge();
    yield piece;
  }
}
