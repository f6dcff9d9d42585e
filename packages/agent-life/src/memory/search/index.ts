import type { Place } from "../../context.ts";
import type { MemoryIndex, Warn } from "./types.ts";

export type { Hit, MemoryIndex, Scope } from "./types.ts";

/** Nothing is loaded or opened before the first use. `warn` hears of each trouble once. */
export function openMemoryIndex(place: Omit<Place, "cwd">, warn: Warn): MemoryIndex {
  let loading: Promise<MemoryIndex> | undefined;
  const loaded = (): Promise<MemoryIndex> => {
    loading ??= import("./searcher.ts").then(({ Searcher }) => new Searcher(place, warn));
    return loading;
  };
  return {
    search: async (query, scope, options) => (await loaded()).search(query, scope, options),
    recall: async (prompt, scope, signal) => (await loaded()).recall(prompt, scope, signal),
    purge: async () => (await loaded()).purge(),
    close: () => void loading?.then((index) => index.close()),
  };
}
