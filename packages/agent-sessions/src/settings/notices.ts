import { Ledger } from "./ledger.ts";

/** The warnings of one load. */
export class Notices {
  readonly #warnings: string[] = [];
  /** By file. */
  readonly #unused = new Map<string, Set<string>>();
  readonly #named: string[] = [];
  readonly #ledger: Ledger;

  constructor(haruHome: string) {
    this.#ledger = new Ledger(haruHome, "warned.json", "/");
  }

  /** A mistake, which is repeated at each start until it is mended. */
  warn(text: string): void {
    this.#warnings.push(text);
  }

  /** Something in a file that has no effect in haru, which is named once. */
  unused(path: string, what: string): void {
    this.#unused.set(path, (this.#unused.get(path) ?? new Set<string>()).add(what));
  }

  async list(): Promise<string[]> {
    const lines = [...this.#warnings];
    for (const [path, things] of this.#unused) {
      const fresh: string[] = [];
      for (const what of things) {
        const fact = JSON.stringify([path, what]);
        if (await this.#ledger.has(fact).catch(() => false)) continue;
        fresh.push(what);
        this.#named.push(fact);
      }
      if (fresh.length > 0) lines.push(`${path}: haru does not honour ${fresh.join(", ")}.`);
    }
    return lines;
  }

  /** If this cannot be saved, the worst that follows is the same warning again. */
  markWarned(): Promise<void> {
    return this.#ledger.add(this.#named.splice(0)).catch(() => {});
  }
}
