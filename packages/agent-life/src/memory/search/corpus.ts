import type { DatabaseSync, StatementSync } from "node:sqlite";
import { ITEMS_PER_SOURCE, type StoredSource } from "./store.ts";
import type { Hit } from "./types.ts";

export type Found = Omit<Hit, "score">;

/** How far an item's words reach to those around it. */
export const REACH = 2;
const ROWS_PER_SOURCE = 2 * ITEMS_PER_SOURCE;

/**
 * The items of one scope, numbered in a row, with empty slots between files. Ranking sees the index only through
 * this, so nothing outside the scope is found, or even counted.
 */
export class Corpus {
  /** How many items there are. */
  readonly size: number = 0;
  readonly slots: number = REACH;
  readonly #sources = new Map<number, { source: StoredSource; start: number }>();
  readonly #matching: StatementSync;
  readonly #database: DatabaseSync;

  constructor(database: DatabaseSync, sources: StoredSource[]) {
    for (const source of sources) {
      this.#sources.set(source.id, { source, start: this.slots });
      this.size += source.size;
      this.slots += source.size + REACH;
    }
    // One row of JSON crosses into JavaScript much faster than thousands of rows.
    this.#matching = database.prepare("SELECT json_group_array(rowid) AS found FROM terms WHERE terms MATCH ?");
    this.#database = database;
  }

  /** What an FTS5 expression matches, as twice the slot for an item's text, and one more for its context. */
  matches(match: string): number[] {
    const rows: number[] = JSON.parse(String(this.#matching.get(match)?.found));
    const found: number[] = [];
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] ?? 0;
      const id = Math.floor(row / ROWS_PER_SOURCE);
      const place = (row - id * ROWS_PER_SOURCE) | 0;
      const stored = this.#sources.get(id);
      if (stored && place < 2 * stored.source.size) found.push(2 * stored.start + place);
    }
    return found;
  }

  at(slots: number[]): Map<number, Found> {
    const rows = this.#database.prepare(
      "SELECT id, line, text FROM items WHERE id IN (SELECT value FROM json_each(?))",
    );
    return this.#bySlot(rows.all(JSON.stringify(slots.map((slot) => this.#idOf(slot)))));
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

  #idOf(slot: number): number | undefined {
    for (const { source, start } of this.#sources.values()) {
      if (slot < start + source.size) return source.id * ITEMS_PER_SOURCE + slot - start;
    }
    return undefined;
  }

  #slotOf(id: number): number | undefined {
    const found = this.#sources.get(Math.floor(id / ITEMS_PER_SOURCE));
    if (!found) return undefined;
    const place = id - found.source.id * ITEMS_PER_SOURCE;
    return place < found.source.size ? found.start + place : undefined;
  }
}
