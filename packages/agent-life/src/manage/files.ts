import { mkdir, mkdtemp, readdir, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { ConfigError, type Environment, isInside } from "@haru/agent-sdk";
import { NOT_CODE } from "../programs/read-program.ts";

export const MAX_BYTES = 256 * 2 ** 20;
const MAX_FILES = 10_000;
export const PACKAGES = /^(node_modules|\.venv)$/;
const SECRET_NAMES = [
  /\.env(rc|\.(?!example$|sample$).+)?|.+\.env|\.(npmrc|netrc|pypirc|git-credentials)/,
  /(credentials|token|client_secret.*|service[-_]account.*)\.json|token\.pickle/,
  // A file of certificates is public, and a skill may need it.
  /id_(rsa|ecdsa|ed25519)|(?!(ca|cacerts?|ca-bundle|cert|chain|fullchain)\.pem$).+\.(pem|key|p12|pfx)/,
];
const SECRETS = new RegExp(`^(${SECRET_NAMES.map(({ source }) => source).join("|")})$`, "i");

export interface File {
  bytes: Buffer;
  isExecutable?: boolean;
}

/** A folder's content at one moment, by relative path. What is shown, tested and installed is this, not the folder. */
export type Files = Map<string, File>;

export interface Snapshot {
  files: Files;
  /** What was left where it is: data, packages, caches, secrets and links. */
  rest: string[];
  /** Of that, the links that lead to anything but a file of its own. */
  links: string[];
}

/** Whether a path belongs to this machine, and never travels with a skill. */
export function staysBehind(path: string): boolean {
  return path.split("/").some((name) => [PACKAGES, SECRETS, NOT_CODE].some((kind) => kind.test(name)));
}

export function isSecretFile(name: string): boolean {
  return SECRETS.test(name);
}

export function isData(path: string): boolean {
  return /^data(\/|$)/i.test(path);
}

/** Gives a function to call for each file, which throws once there is too much. */
export function sizeLimit(): (bytes: number) => void {
  let [count, total] = [0, 0];
  return (bytes) => {
    total += bytes;
    if (++count > MAX_FILES || total > MAX_BYTES) throw tooLarge();
  };
}

export function tooLarge(): Error {
  return new ConfigError(`A skill that is copied may hold ${MAX_FILES} files and ${MAX_BYTES / 2 ** 20} MiB at most.`);
}

export async function snapshot(
  folder: string,
  { skips = isData, read = readFile }: { skips?(path: string): boolean; read?(file: string): Promise<Buffer> } = {},
): Promise<Snapshot> {
  const root = await realpath(folder);
  const taken: Snapshot = { files: new Map(), rest: [], links: [] };
  const admit = sizeLimit();
  const isLeft = (path: string): boolean => staysBehind(path) || skips(path);

  async function walk(below: string): Promise<void> {
    const entries = await readdir(join(root, below), { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(below, entry.name);
      if (isLeft(path)) taken.rest.push(path);
      else if (entry.isDirectory()) {
        admit(0);
        await walk(path);
      } else {
        const target = await realpath(join(root, path)).catch(() => undefined);
        const isOwn = target && isInside(root, target) && !isLeft(relative(root, target));
        const stats = isOwn ? await stat(target) : undefined;
        if (target && stats?.isFile()) {
          admit(stats.size);
          taken.files.set(path, { bytes: await read(target), isExecutable: (stats.mode & 0o100) !== 0 });
        } else {
          taken.rest.push(path);
          if (entry.isSymbolicLink()) taken.links.push(path);
        }
      }
    }
  }
  await walk("");
  return taken;
}

/** It never replaces a file. */
export async function writeFiles(folder: string, files: Files): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const [path, { bytes, isExecutable }] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true, mode: 0o700 });
    await writeFile(join(folder, path), bytes, { flag: "wx", mode: isExecutable ? 0o700 : 0o600 });
  }
}

export function filesOf(texts: Record<string, string>): Files {
  return new Map(Object.entries(texts).map(([path, text]) => [path, { bytes: Buffer.from(text) }]));
}

export function filtered(files: Files, keeps: (path: string) => boolean): Files {
  return new Map([...files].filter(([path]) => keeps(path)));
}

export function isSame(a: Files, b: Files): boolean {
  return a.size === b.size && [...a].every(([path, { bytes }]) => b.get(path)?.bytes.equals(bytes));
}

export function usesShared(files: Files): boolean {
  return [...files].some(([path, { bytes }]) => !isData(path) && bytes.includes("_shared"));
}

export async function temporaryFolder(env: Environment, purpose: string): Promise<string> {
  return realpath(await mkdtemp(join(env.TMPDIR || tmpdir(), `haru-${purpose}-`)));
}

export async function withTemporaryFolder<T>(env: Environment, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await temporaryFolder(env, "skill");
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
