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
  readonly #database: DatabaseSync;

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
    this.#database = database;
  }

  /** The slots of the items that an FTS5 expression matches. */
  matching(column: "text" | "context", match: string): number[] {
    const ids: number[] = JSON.parse(String(this.#matching.get(`${column} : ${match}`)?.ids));
    return ids.map((id) => this.#slotOf(id)).filter((slot) => slot !== undefined);
  }

  at(slots: number[]): Map<number, Found> {
    const rows = this.#database.prepare(
      "SELECT id, line, text FROM items WHERE id IN (SELECT value FROM json_each(?))",
    );
    return this.#bySlot(rows.all(JSON.stringify(slots.map((slot) => this.#ids[slot]))));
  }

  all(): Map<number, Found> {
    return this.#bySlot(this.#database.prepare("SELECT id, line, text FROM items").all());
  }

  #bySlot(rows: Record<string, unknown>[]): Map<number, Found> {
    const found = new Map<number, Found>();
    for (const { id, line, text } of rows) {
      const slot = this.#slotOf(Number(id));
      const path = this.#sources.get(Math.floor(Number(id) / ITEMS_PER_SOURCE))?.source.path;
      if (path && slot !== undefined) found.set(slot, { path, line: Number(line), text: String(text) });
    }
    return found;
  }

  #slotOf(id: number): number | undefined {
    const found = this.#sources.get(Math.floor(id / ITEMS_PER_SOURCE));
    const place = id % ITEMS_PER_SOURCE;
    return found && place < found.source.size ? found.start + place : undefined;
  }
}
