import { connectEmbeddings, type Embed, headOf, loadModelConfig, messageOf, unlessAborted } from "@haru/agent-sdk";
import type { Place } from "../../context.ts";
import type { CacheFile } from "./cache-file.ts";
import type { Warn } from "./types.ts";
import { cosine, loadVectors, saveVectors, type Vector, vectorFile, vectorOf } from "./vectors.ts";

/** How long to wait, counted from the start. */
export interface Patience {
  queryMs: number;
  /** For texts that have no vector yet. */
  textsMs: number;
  /** The same, when earlier searches have left more than a batch of them. */
  backlogMs: number;
}

const BATCH_TEXTS = 32;
const MAX_CHARACTERS = 2000;
const REQUEST_LIMIT_MS = 120_000;
/** After a failure, searches go without the server for this long. */
const REST_MS = 60_000;

/** Compares texts by meaning. Whatever the server does, a search goes on. */
export class Semantic {
  readonly #model: string;
  readonly #place: Omit<Place, "cwd">;
  readonly #file: CacheFile;
  readonly #warn: Warn;
  readonly #known = new Map<string, Vector>();
  readonly #stop = new AbortController();
  readonly #wanted = new Set<string>();
  /** One prompt may be searched in several scopes. */
  #lastQuery: { text: string; vector: Vector } | undefined;
  #filling: Promise<void> | undefined;
  #restUntil = 0;
  #hasWarned = false;

  constructor(model: string, place: Omit<Place, "cwd">, warn: Warn) {
    this.#model = model;
    this.#place = place;
    this.#file = vectorFile(place.haruHome);
    this.#warn = warn;
  }

  /**
   * The cosine of the query with each text that has a vector in time, or undefined without the server.
   * The other texts get theirs in the background, from the last to the first.
   */
  async compare(
    query: string,
    texts: string[],
    patience: Patience,
    signal: AbortSignal,
  ): Promise<Map<string, number> | undefined> {
    if (Date.now() < this.#restUntil) return undefined;
    const queryLimit = AbortSignal.timeout(patience.queryMs);
    const textsLimit = AbortSignal.timeout(this.#wanted.size > BATCH_TEXTS ? patience.backlogMs : patience.textsMs);
    try {
      // A late request is left to finish: a local server may be loading the model for it.
      const asked = await unlessAborted(this.#vectorOfQuery(query), AbortSignal.any([signal, queryLimit]));
      const unknown = texts.filter((text) => !this.#known.has(text));
      for (const [text, vector] of await loadVectors(this.#file, this.#model, unknown)) this.#known.set(text, vector);

      // A vector of another length is from a model that was served under the same name.
      const vectorFor = (text: string): Vector | undefined => {
        const vector = this.#known.get(text);
        return vector?.length === asked.length ? vector : undefined;
      };
      for (const text of texts) if (!vectorFor(text)) this.#wanted.add(text);
      this.#filling ??= this.#fill().finally(() => {
        this.#filling = undefined;
      });
      await unlessAborted(this.#filling, AbortSignal.any([signal, textsLimit])).catch(() => signal.throwIfAborted());

      const cosines = new Map<string, number>();
      for (const text of texts) {
        const vector = vectorFor(text);
        if (vector) cosines.set(text, cosine(asked, vector));
      }
      return cosines;
    } catch (error) {
      signal.throwIfAborted();
      this.#fail(error === queryLimit.reason ? `No answer came in ${patience.queryMs / 1000} s.` : messageOf(error));
      return undefined;
    }
  }

  /** Whether texts are still waiting for their vectors. */
  get isFilling(): boolean {
    return this.#filling !== undefined;
  }

  /** Resolves once nothing more will be written. */
  async close(): Promise<void> {
    this.#stop.abort();
    await this.#filling;
  }

  async #vectorOfQuery(text: string): Promise<Vector> {
    if (this.#lastQuery?.text === text) return this.#lastQuery.vector;
    const [vector = new Int8Array()] = await this.#embed([text], "query");
    this.#lastQuery = { text, vector };
    return vector;
  }

  async #fill(): Promise<void> {
    try {
      while (this.#wanted.size > 0) {
        const texts = [...this.#wanted].slice(-BATCH_TEXTS);
        const vectors = await this.#embed(texts, "document");
        const pairs = vectors.map((vector, index): [string, Vector] => [texts[index] ?? "", vector]);
        await saveVectors(this.#file, this.#model, pairs);
        for (const [text, vector] of pairs) this.#known.set(text, vector);
        for (const text of texts) this.#wanted.delete(text);
      }
    } catch (error) {
      this.#wanted.clear();
      this.#fail(messageOf(error));
    }
  }

  async #embed(texts: string[], purpose: Parameters<Embed>[1]): Promise<Vector[]> {
    const embed = connectEmbeddings(this.#model, await loadModelConfig(this.#place));
    const inputs = texts.map((text) => headOf(text, MAX_CHARACTERS).normalize("NFKC"));
    const signal = AbortSignal.any([this.#stop.signal, AbortSignal.timeout(REQUEST_LIMIT_MS)]);
    return (await embed(inputs, purpose, signal)).map(vectorOf);
  }

  #fail(reason: string): void {
    this.#restUntil = Date.now() + REST_MS;
    if (this.#hasWarned || this.#stop.signal.aborted) return;
    this.#hasWarned = true;
    this.#warn(`Memory is searched by keywords alone, because ${this.#model} failed: ${reason}`);
  }
}
