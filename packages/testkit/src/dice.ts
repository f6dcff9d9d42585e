import { hash } from "node:crypto";

/** Random choices that the same seed always repeats. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(seed: string | number) {
    this.#seed = String(seed);
  }

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    return hash("sha1", `${this.#seed}/${this.#throws++}`, "buffer").readUInt32BE() % Math.max(1, limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  times<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
