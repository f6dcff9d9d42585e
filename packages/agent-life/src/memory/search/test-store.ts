// biome-ignore lint/style/noRestrictedImports: only tests import this file.
import { createScratch, type Files, type Scratch } from "@haru/testkit";
import type { Place } from "../../context.ts";
import { type MemoryIndex, openMemoryIndex, type Scope } from "./index.ts";

export interface Store extends Scratch {
  index: MemoryIndex;
  /** The scratch project, and the histories. */
  scope: Scope;
  warnings: string[];
  /** The texts of a search's hits. */
  find(query: string, scope?: Scope): Promise<string[]>;
}

/** An index over a scratch project, for tests. */
export function createStore(files: Files, setup: Pick<Place, "env" | "settings"> = { env: {}, settings: {} }): Store {
  const scratch = createScratch(files);
  const warnings: string[] = [];
  const index = openMemoryIndex({ haruHome: scratch.path("~/.haru"), ...setup }, (text) => warnings.push(text));
  const scope = { folders: [scratch.project], histories: true };
  return {
    ...scratch,
    index,
    scope,
    warnings,
    find: async (query, within = scope) => (await index.search(query, within)).map(({ text }) => text),
    [Symbol.dispose]() {
      index.close();
      scratch[Symbol.dispose]();
    },
  };
}
