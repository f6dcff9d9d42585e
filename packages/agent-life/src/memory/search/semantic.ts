import { connectEmbeddings, type Embed, headOf, loadModelConfig, messageOf, unlessAborted } from "@haru/agent-sdk";
import type { Place } from "../../context.ts";
import type { CacheFile } from "./cache-file.ts";
import type { Warn } from "./types.ts";
import { cosine, loadVectors, saveVectors, type Vector, vectorFile, vectorOf } from "./vectors.ts";

/** How long to wait, from the start, for the query's vector and for those of texts that have none yet. */
export interface Patience {
  queryMs: number;
  textsMs: number;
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
  #wanted: string[] = [];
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
    const [queryLimit, textsLimit] = [AbortSignal.timeout(patience.queryMs), AbortSignal.timeout(patience.textsMs)];
    try {
      // A late request is left to finish: a local server may be loading the model for it.
      const asking = this.#embed([query], "query");
      const [asked = new Int8Array()] = await unlessAborted(asking, AbortSignal.any([signal, queryLimit]));
      const unknown = texts.filter((text) => !this.#known.has(text));
      for (const [text, vector] of await loadVectors(this.#file, this.#model, unknown)) this.#known.set(text, vector);

      // A vector of another length is from a model that was served under the same name.
      const vectorFor = (text: string): Vector | undefined => {
        const vector = this.#known.get(text);
        return vector?.length === asked.length ? vector : undefined;
      };
      this.#wanted = [...new Set(texts.filter((text) => !vectorFor(text)))];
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

  async #fill(): Promise<void> {
    try {
      while (this.#wanted.length > 0) {
        const texts = this.#wanted.splice(-BATCH_TEXTS);
        const vectors = await this.#embed(texts, "document");
        const pairs = vectors.map((vector, index): [string, Vector] => [texts[index] ?? "", vector]);
        await saveVectors(this.#file, this.#model, pairs);
        for (const [text, vector] of pairs) this.#known.set(text, vector);
      }
    } catch (error) {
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
