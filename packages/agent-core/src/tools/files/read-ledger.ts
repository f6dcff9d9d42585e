import { realpathSync } from "node:fs";

/** Of a file's `total` lines, the numbers of those that were shown whole. */
export interface Coverage {
  total: number;
  seen: Set<number>;
}

interface Entry {
  digest: string;
  /** Undefined when the model was shown none of this version's lines. */
  coverage: Coverage | "all" | undefined;
}

/** Which version of each file one agent knows, and how much of it that agent has seen. */
export class ReadLedger {
  readonly #entries = new Map<string, Entry>();

  /** Pages of one version add up. */
  async record(path: string, bytes: Uint8Array, coverage?: Coverage | "all"): Promise<void> {
    const digest = await digestOf(bytes);
    const key = realpathSync(path);
    const earlier = this.#entries.get(key);
    const known = earlier?.digest === digest ? earlier.coverage : undefined;
    this.#entries.set(key, { digest, coverage: combined(known, coverage) });
  }

  /** Throws if the agent knows another version. The first version that it acts on becomes the one it knows. */
  async requireCurrent(path: string, bytes: Uint8Array, shownPath: string): Promise<void> {
    const entry = this.#entries.get(realpathSync(path));
    if (!entry) return this.record(path, bytes);
    if (entry.digest !== (await digestOf(bytes))) throw staleError(shownPath);
  }

  /** How many lines of the known version were never shown. */
  unseenLines(path: string): number | "all" {
    const coverage = this.#entries.get(realpathSync(path))?.coverage;
    if (!coverage) return "all";
    return coverage === "all" ? 0 : coverage.total - coverage.seen.size;
  }
}

export function staleError(shownPath: string): Error {
  return new Error(`${shownPath} has changed since you last saw it, so nothing was written. Read it again.`);
}

function combined(known: Entry["coverage"], added: Entry["coverage"]): Entry["coverage"] {
  if (!known || !added) return known ?? added;
  if (known === "all" || added === "all") return "all";
  return { total: added.total, seen: new Set([...known.seen, ...added.seen]) };
}

async function digestOf(bytes: Uint8Array): Promise<string> {
  const { hash } = await import("node:crypto");
  return hash("sha256", bytes);
}
