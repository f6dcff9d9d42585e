import { spelledOut } from "../spelled-out.ts";
import type { Untrusted } from "./configuration-types.ts";
import type { Layer } from "./layers.ts";
import { Ledger } from "./ledger.ts";

/** One thing that a project's settings ask for. */
export interface Wish {
  /** What kind of thing, such as `allow` or `env PATH`. */
  label: string;
  /** All that the user agrees to. When it changes, they are asked again. */
  value: unknown;
  /** What to show in place of the value. */
  shown?: string;
  isGuard?: boolean;
}

/** Decides which of a folder's wishes take effect, and keeps the rest to ask about. */
export class Trust {
  readonly #folder: string;
  readonly #ledger: Ledger;
  readonly #trustsAll: boolean;
  readonly #waiting = new Map<string, Wish>();

  constructor(haruHome: string, folder: string, trustsAll: boolean) {
    this.#folder = folder;
    this.#ledger = new Ledger(haruHome, "trust.json", folder);
    this.#trustsAll = trustsAll;
  }

  async admits(layer: Pick<Layer, "owner">, wish: Wish): Promise<boolean> {
    if (layer.owner !== "project" || this.#trustsAll || (await this.#ledger.has(factOf(wish)))) return true;
    this.#waiting.set(factOf(wish), wish);
    return false;
  }

  grant(wishes: Wish[]): Promise<void> {
    return this.#ledger.add(wishes.map(factOf));
  }

  untrusted(): Untrusted | undefined {
    const wishes = [...this.#waiting.values()];
    if (wishes.length === 0) return undefined;
    return {
      folder: this.#folder,
      items: wishes.map(lineOf),
      hasGuard: wishes.some((wish) => wish.isGuard),
      grant: () => this.grant(wishes),
    };
  }
}

function factOf({ label, value }: Wish): string {
  return JSON.stringify([label, value]);
}

function lineOf({ label, value, shown }: Wish): string {
  return spelledOut(`${label}: ${shown ?? (typeof value === "string" ? value : JSON.stringify(value))}`);
}
