import { dirname, join, resolve } from "node:path";
import { expandHome } from "@haru/agent-core";
import { Boundary } from "@haru/agent-sessions";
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
