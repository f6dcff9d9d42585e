import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Workspace } from "@haru/agent-core";

export type Files = Record<string, string | Uint8Array>;

/** A throwaway project and home. Declare it with `using`, which removes it. */
export interface Scratch extends Disposable {
  project: string;
  home: string;
  /** A clean environment: PATH, this HOME and a UTF-8 locale. */
  env: Record<string, string>;
  workspace: Workspace;
  /** Paths are absolute, or relative to the project, or start with `~/`. */
  path(name: string): string;
  write(files: Files): void;
  read(name: string): string;
}

export function createScratch(files: Files = {}): Scratch {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "haru-test-")));
  const [project, home, temp] = [join(base, "project"), join(base, "home"), join(base, "tmp")];
  for (const folder of [project, home, temp]) mkdirSync(folder);
  const env = { PATH: process.env.PATH ?? "", HOME: home, TMPDIR: temp, LANG: "C.UTF-8" };
  const path = (name: string): string => (name.startsWith("~/") ? join(home, name.slice(2)) : resolve(project, name));
  const write = (added: Files): void => {
    for (const [name, content] of Object.entries(added)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    }
  };
  write(files);
  return {
    project,
    home,
    env,
    workspace: { root: project, userHome: home, env, outputDir: join(base, "output") },
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    [Symbol.dispose]: () => rmSync(base, { recursive: true, force: true }),
  };
}
