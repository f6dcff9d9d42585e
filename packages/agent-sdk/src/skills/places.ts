import { closeSync, openSync, readFileSync, readSync, type Stats, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { decodeText, expandHome } from "@haru/agent-core";
import { Boundary, type FrontMatter, parseFrontMatter } from "@haru/agent-sessions";
import { type Setup, SYSTEM_DIR } from "../configure.ts";
import { firstOfEach } from "../first-of-each.ts";
import type { SessionOptions } from "../session-types.ts";

export type Kind = "skills" | "commands" | "agents";

export interface Place {
  /** It need not exist. */
  folder: string;
  scope: "managed" | "user" | "project";
  /** For a project's folder: says where its links may lead while it is not trusted. */
  boundary?: Boundary;
}

const MAX_BYTES = 1024 * 1024;
const HEAD_BYTES = 2000;
const NEWLINE = 0x0a;
const UNREAD_FIELDS = /^\s*---.*\n\s*[\w-]+:/;

const PROJECT_FOLDERS: Record<Kind, string[]> = {
  skills: [".agents", ".claude"],
  commands: [".claude"],
  agents: [".agents", ".haru", ".claude"],
};

/** Managed, then the user's, then the project's from the working directory up to its root, then added directories. */
export function placesOf(
  kind: Kind,
  { cwd, homes, configuration }: Pick<Setup, "cwd" | "homes" | "configuration">,
  { addDirs = [], settingSources }: Pick<SessionOptions, "addDirs" | "settingSources">,
): Place[] {
  // A directory that only settings add gives access to its files, and no more.
  const named = addDirs.map((folder) => resolve(cwd, expandHome(folder, homes.userHome)));
  const added = configuration.directories.filter((folder) => named.includes(folder));
  const own = kind === "commands" ? [] : [homes.haruHome, join(homes.userHome, ".agents")];
  const boundary = new Boundary(cwd, homes.userHome);
  const upwards = (folder: string): string[] =>
    folder === boundary.root ? [folder] : [folder, ...upwards(dirname(folder))];
  const places: Place[] = [
    { folder: join(SYSTEM_DIR, ".claude", kind), scope: "managed" },
    ...[...own, homes.claudeHome].map((home): Place => ({ folder: join(home, kind), scope: "user" })),
    ...upwards(cwd).flatMap((folder) => placesIn(folder, kind, boundary)),
    ...added.flatMap((folder) => placesIn(folder, kind, new Boundary(folder, homes.userHome))),
  ];
  return firstOfEach(places, ({ folder }) => folder).filter(
    ({ scope }) => scope === "managed" || (settingSources?.includes(scope) ?? true),
  );
}

/** The places in one folder of a project. */
export function placesIn(folder: string, kind: Kind, boundary: Boundary): Place[] {
  return PROJECT_FOLDERS[kind].map((name) => ({ folder: join(folder, name, kind), scope: "project", boundary }));
}

/** Why an untrusted project may not supply `path`, whose real path is `real`. Undefined if it may. */
export function linkRefusal({ boundary }: Place, path: string, real: string): string | undefined {
  return real === path ? undefined : boundary?.refusal(boundary.root, path, real, "file");
}

/** Reads a skill's, a command's or an agent's file. Throws the reason why it cannot be used. */
export async function readDefinition(path: string, stats: Stats = statSync(path)): Promise<FrontMatter> {
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > MAX_BYTES) throw new Error("it is larger than 1 MB");
  return parse(readFileSync(path));
}

/** The same, with only the `wanted` fields, and the body only if no field describes it. This runs for each skill at each start. */
export async function readFields(path: string, stats: Stats, wanted: RegExp): Promise<FrontMatter> {
  if (!stats.isFile() || stats.size > MAX_BYTES) return readDefinition(path, stats);
  const start = await parse(frontOf(path), wanted).catch(() => undefined);
  return start?.data.description ? start : parse(readFileSync(path), wanted);
}

/** Up to the end of the second line of dashes. Nothing, if that is not near the start. */
function frontOf(path: string): Uint8Array {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const file = openSync(path, "r");
  try {
    const read = head.subarray(0, readSync(file, head));
    const dashes = read.indexOf("\n---");
    return read.subarray(0, dashes < 0 ? 0 : read.indexOf(NEWLINE, dashes + 1) + 1);
  } finally {
    closeSync(file);
  }
}

async function parse(bytes: Uint8Array, wanted?: RegExp): Promise<FrontMatter> {
  const text = await decodeText(bytes);
  if (text.trim() === "") throw new Error("it is empty");
  if (text.includes("\0")) throw new Error("it is not text");
  const file = await parseFrontMatter(text.replace(/\r\n?/g, "\n"), wanted);
  // Taken as prose, it would lose whatever its fields forbid.
  if (Object.keys(file.data).length === 0 && UNREAD_FIELDS.test(file.body)) {
    throw new Error("its front matter must stand between two lines of `---`");
  }
  return file;
}
