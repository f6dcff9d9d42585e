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
  readonly #matching: StatementSync;
  readonly #database: DatabaseSync;

  constructor(database: DatabaseSync, sources: StoredSource[]) {
    for (const source of sources) {
      this.#sources.set(source.id, { source, start: this.slots });
      this.size += source.size;
      this.slots += source.size + REACH;
    }
    // Small numbers in one row of JSON cross into JavaScript much faster than thousands of rows.
    const rows = 2 * ITEMS_PER_SOURCE;
    this.#matching = database.prepare(
      `SELECT json_array(json_group_array(rowid / ${rows}), json_group_array(rowid % ${rows})) AS found
       FROM terms WHERE terms MATCH ?`,
    );
    this.#database = database;
  }

  /** Visits each item whose text an FTS5 expression matches, and each whose context it does. */
  forEachMatch(match: string, visit: (slot: number, isContext: boolean) => void): void {
    const [sources, rows]: [number[], number[]] = JSON.parse(String(this.#matching.get(match)?.found));
    for (let index = 0; index < rows.length; index++) {
      const found = this.#sources.get(sources[index] ?? 0);
      const row = rows[index] ?? 0;
      if (found && row >> 1 < found.source.size) visit(found.start + (row >> 1), (row & 1) === 1);
    }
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
