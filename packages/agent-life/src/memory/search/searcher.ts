import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { messageOf, onceEach, oneAtATime } from "@haru/agent-sdk";
import type { Place } from "../../context.ts";
import { queryWords, type Word } from "../../text/words.ts";
import { Backlog } from "./backlog.ts";
import { inTransaction, isUnusable, scrub, withCache, withTemporary } from "./cache-file.ts";
import { Corpus, type Found } from "./corpus.ts";
import { bestOf, keywordScores, locate, type Presence, type Scores } from "./keywords.ts";
import { blend, relevantCosine, YARDSTICKS } from "./meaning.ts";
import { relevantSlots, tellingWords } from "./relevance.ts";
import { type Patience, Semantic } from "./semantic.ts";
import { sourcesIn } from "./sources.ts";
import { indexFile, type Refresh, refresh, refreshAll } from "./store.ts";
import type { Hit, MemoryIndex, Scope, Warn } from "./types.ts";
import { keepVectors, vectorFile } from "./vectors.ts";

const DEFAULT_LIMIT = 10;
const MAX_RECALLED = 5;
/** How many of the best are read for a recall. Some may say the same. */
const RECALL_CANDIDATES = 200;
const SEARCH_PATIENCE: Patience = { queryMs: 5000, textsMs: 15_000, backlogMs: 15_000 };
const RECALL_PATIENCE: Patience = { queryMs: 1500, textsMs: 1500, backlogMs: 0 };

export class Searcher implements MemoryIndex {
  readonly #place: Omit<Place, "cwd">;
  readonly #warn: Warn;
  readonly #inTurn = oneAtATime();
  readonly #backlog: Backlog;
  #semantic: Semantic | undefined;

  constructor(place: Omit<Place, "cwd">, warn: Warn) {
    this.#place = place;
    this.#warn = onceEach(warn);
    this.#backlog = new Backlog(indexFile(place.haruHome), this.#warn);
    this.#semantic = this.#newSemantic();
  }

  async search(query: string, scope: Scope, options: { limit?: number; signal?: AbortSignal } = {}): Promise<Hit[]> {
    const { limit = DEFAULT_LIMIT, signal = new AbortController().signal } = options;
    const words = queryWords(query);
    if (words.length === 0) return [];
    await this.#backlog.stop();
    const { scores, items } = await this.#read({ scope, signal }, (corpus) => {
      const scores = keywordScores(corpus, locateAll(corpus, words));
      return { scores, items: this.#semantic ? corpus.all() : corpus.at(bestOf(scores, limit)) };
    });
    const cosines = await this.#compare(query, items, [], SEARCH_PATIENCE, signal);
    if (cosines && this.#semantic?.isFilling) {
      this.#warn("Some memories have no vector yet, and are found by keywords alone. Each search adds more.");
    }
    return hitsOf(cosines ? blend(scores, bySlot(items, cosines)) : scores, items, limit);
  }

  async recall(prompt: string, scope: Scope, signal: AbortSignal = new AbortController().signal): Promise<Hit[]> {
    const words = tellingWords(prompt);
    if (words.length === 0) return [];
    const handOver: Refresh["handOver"] = (large) => this.#backlog.take(large);
    const { scores, relevant, items } = await this.#read({ scope, signal, handOver }, (corpus) => {
      const presences = locateAll(corpus, words);
      const relevant = relevantSlots(prompt, presences, corpus.size);
      const scores = keywordScores(corpus, presences);
      const items = this.#semantic ? corpus.all() : corpus.at(bestOf(only(scores, relevant), RECALL_CANDIDATES));
      return { scores, relevant, items };
    });
    const cosines = await this.#compare(prompt, items, YARDSTICKS, RECALL_PATIENCE, signal);
    let ranked = scores;
    if (cosines) {
      const [likeness, enough] = [bySlot(items, cosines), relevantCosine(cosines)];
      for (const [slot, cosine] of likeness) if (cosine > enough) relevant.add(slot);
      ranked = blend(scores, likeness);
    }
    const hits = hitsOf(only(ranked, relevant), items, RECALL_CANDIDATES);
    return hits
      .filter((hit, index) => hits.findIndex(({ text }) => text === hit.text) === index)
      .slice(0, MAX_RECALLED);
  }

  purge(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#backlog.stop();
      await this.#semantic?.close();
      this.#semantic = this.#newSemantic();
      const file = indexFile(this.#place.haruHome);
      const rewrite = async (database: DatabaseSync): Promise<string[]> => {
        const texts = await refreshAll(database, this.#warn);
        scrub(database);
        return texts;
      };
      const texts = existsSync(dirname(file.path)) ? await withCache(file, rewrite) : [];
      await keepVectors(vectorFile(this.#place.haruHome), [...texts, ...YARDSTICKS]);
    });
  }

  close(): void {
    void this.#backlog.stop();
    void this.#semantic?.close();
  }

  #newSemantic(): Semantic | undefined {
    const model = this.#place.settings.memory?.embeddingModel;
    return model ? new Semantic(model, this.#place, this.#warn) : undefined;
  }

  /** Runs `work` on the scope as it is on disk now. */
  #read<T>({ scope, signal, handOver }: Omit<Refresh, "present" | "warn">, work: (corpus: Corpus) => T): Promise<T> {
    const { haruHome } = this.#place;
    const file = indexFile(haruHome);
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const present = sourcesIn(scope, haruHome);
      const use = async (database: DatabaseSync, more?: Partial<Refresh>): Promise<T> => {
        const sources = await refresh(database, { scope, present, warn: this.#warn, signal, ...more });
        return inTransaction(database, "DEFERRED", () => work(new Corpus(database, sources)));
      };
      // Who has no memory gets no index.
      if (present.length === 0 && !existsSync(file.path)) return withTemporary(file, use);
      try {
        return await withCache(file, (database) => use(database, { handOver }));
      } catch (error) {
        if (!isUnusable(error)) throw error;
        this.#warn(`Memory search is slower, because ${file.path} cannot be used: ${messageOf(error)}`);
        return withTemporary(file, use);
      }
    });
  }

  async #compare(
    query: string,
    items: Map<number, Found>,
    others: readonly string[],
    patience: Patience,
    signal: AbortSignal,
  ): Promise<Map<string, number> | undefined> {
    if (!this.#semantic || items.size === 0) return undefined;
    const texts = Array.from(items.values(), ({ text }) => text);
    return this.#semantic.compare(query, [...texts, ...others], patience, signal);
  }
}

function locateAll(corpus: Corpus, words: Word[]): Presence[] {
  return words.map((word) => locate(corpus, word));
}

function bySlot(items: Map<number, Found>, cosines: Map<string, number>): Map<number, number> {
  const found = new Map<number, number>();
  for (const [slot, { text }] of items) {
    const cosine = cosines.get(text);
    if (cosine !== undefined) found.set(slot, cosine);
  }
  return found;
}

function only(scores: Scores, slots: Set<number>): Scores {
  const kept = new Float32Array(scores.length);
  // When all items are equally close in meaning, a relevant one may have no score.
  for (const slot of slots) kept[slot] = scores[slot] || Number.EPSILON;
  return kept;
}

function hitsOf(scores: Scores, items: Map<number, Found>, limit: number): Hit[] {
  return bestOf(scores, limit).flatMap((slot) => {
    const found = items.get(slot);
    return found ? { ...found, score: Number((scores[slot] ?? 0).toPrecision(4)) } : [];
  });
}
