import type { DatabaseSync, StatementSync } from "node:sqlite";
import { ITEMS_PER_SOURCE, type StoredSource } from "./store.ts";
import type { Hit } from "./types.ts";

export type Found = Omit<Hit, "score">;

/** How far an item's words reach to those around it. */
export const REACH = 2;

/**
 * The items of one scope, numbered in a row, with empty slots between files. Ranking sees the index only through
 * this, so nothing outside the scope is found, or even counted.
 */
export class Corpus {
  /** How many items there are. */
  readonly size: number = 0;
  readonly slots: number = REACH;
  readonly #sources = new Map<number, { source: StoredSource; start: number }>();
  readonly #ids: Float64Array;
  readonly #matching: StatementSync;
  readonly #item: StatementSync;
  readonly #texts: StatementSync;

  constructor(database: DatabaseSync, sources: StoredSource[]) {
    for (const source of sources) {
      this.#sources.set(source.id, { source, start: this.slots });
      this.size += source.size;
      this.slots += source.size + REACH;
    }
    this.#ids = new Float64Array(this.slots);
    for (const { source, start } of this.#sources.values()) {
      for (let place = 0; place < source.size; place++) this.#ids[start + place] = source.id * ITEMS_PER_SOURCE + place;
    }
    // One row of JSON crosses into JavaScript much faster than thousands of rows.
    this.#matching = database.prepare("SELECT json_group_array(rowid) AS ids FROM terms WHERE terms MATCH ?");
    this.#item = database.prepare("SELECT line, text FROM items WHERE id = ?");
    this.#texts = database.prepare("SELECT id, text FROM items WHERE id >= ? AND id < ?");
  }

  /** The slots of the items that an FTS5 expression matches. */
  matching(column: "text" | "context", match: string): number[] {
    const ids: number[] = JSON.parse(String(this.#matching.get(`${column} : ${match}`)?.ids));
    return ids.map((id) => this.#slotOf(id)).filter((slot) => slot !== undefined);
  }

  at(slot: number): Found | undefined {
    const id = this.#ids[slot] ?? 0;
    const path = this.#sources.get(Math.floor(id / ITEMS_PER_SOURCE))?.source.path;
    const item = this.#item.get(id);
    return path && item ? { path, line: Number(item.line), text: String(item.text) } : undefined;
  }

  /** The text of each item, by slot. */
  texts(): Map<number, string> {
    const texts = new Map<number, string>();
    for (const { source, start } of this.#sources.values()) {
      const first = source.id * ITEMS_PER_SOURCE;
      for (const { id, text } of this.#texts.all(first, first + source.size)) {
        texts.set(start + Number(id) - first, String(text));
      }
    }
    return texts;
  }

  #slotOf(id: number): number | undefined {
    const found = this.#sources.get(Math.floor(id / ITEMS_PER_SOURCE));
    const place = id % ITEMS_PER_SOURCE;
    return found && place < found.source.size ? found.start + place : undefined;
  }
}
