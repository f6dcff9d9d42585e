import { existsSync } from "node:fs";
import { oneAtATime } from "@haru/agent-sdk";
import type { Place } from "../../context.ts";
import { queryWords } from "../../text/words.ts";
import { scrub, withCache } from "./cache-file.ts";
import { Corpus } from "./corpus.ts";
import { keywordScores, locate } from "./keywords.ts";
import { relevantSlots } from "./relevance.ts";
import { indexFile, refresh, refreshAll } from "./store.ts";
import type { Hit, MemoryIndex, Scope, Warn } from "./types.ts";

export type { Hit, MemoryIndex, Scope } from "./types.ts";

export function openMemoryIndex({ haruHome }: Omit<Place, "cwd">, warn: Warn): MemoryIndex {
  const file = indexFile(haruHome);
  const inTurn = oneAtATime();
  const find = (query: string, scope: Scope, limit: number, isRecall: boolean, signal?: AbortSignal): Promise<Hit[]> =>
    inTurn(() =>
      withCache(file, async (database) => {
        const corpus = new Corpus(database, await refresh(database, { scope, haruHome, warn, signal }));
        const presences = queryWords(query).map((word) => locate(corpus, word));
        const relevant = isRecall ? relevantSlots(query, presences, corpus.size) : undefined;
        return [...keywordScores(corpus, presences)]
          .filter(([slot]) => relevant?.has(slot) ?? true)
          .sort((a, b) => b[1] - a[1] || b[0] - a[0])
          .slice(0, limit)
          .flatMap(([slot, score]) => {
            const found = corpus.at(slot);
            return found ? { ...found, score } : [];
          });
      }),
    );
  return {
    search: (query, scope, { limit = 10, signal } = {}) => find(query, scope, limit, false, signal),
    recall: (prompt, scope, signal) => find(prompt, scope, 5, true, signal),
    async purge() {
      if (!existsSync(file.path)) return;
      await inTurn(() =>
        withCache(file, async (database) => {
          await refreshAll(database, warn);
          scrub(database);
        }),
      );
    },
    close() {},
  };
}
