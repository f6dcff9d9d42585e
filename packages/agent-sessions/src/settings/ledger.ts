import { createHash } from "node:crypto";
import { join } from "node:path";
import { type JsonFile, readJsonFile, updateJsonFile } from "./json-file.ts";

interface Stored {
  version: 1;
  digests: Record<string, string[]>;
}

/** A file that remembers facts for each folder. It holds only their digests, since a fact may quote a secret. */
export class Ledger {
  readonly #file: JsonFile<Stored>;
  readonly #folder: string;
  #known: Promise<Set<string>> | undefined;

  constructor(haruHome: string, name: string, folder: string) {
    this.#folder = folder;
    this.#file = {
      path: join(haruHome, name),
      empty: { version: 1, digests: {} },
      schema: async () => (await import("./schemas.ts")).ledgerSchema,
      mode: 0o600,
    };
  }

  async has(fact: string): Promise<boolean> {
    this.#known ??= readJsonFile(this.#file).then(({ digests }) => new Set(digests[this.#folder]));
    return (await this.#known).has(digestOf(fact));
  }

  async add(facts: string[]): Promise<void> {
    if (facts.length === 0) return;
    await updateJsonFile(this.#file, (stored) => {
      const all = new Set([...(stored.digests[this.#folder] ?? []), ...facts.map(digestOf)]);
      return { ...stored, digests: { ...stored.digests, [this.#folder]: [...all] } };
    });
  }

  async clear(): Promise<void> {
    this.#known = undefined;
    await updateJsonFile(this.#file, (stored) => {
      const { [this.#folder]: _, ...digests } = stored.digests;
      return { ...stored, digests };
    });
  }
}

function digestOf(fact: string): string {
  return createHash("sha256").update(fact).digest("base64url");
}
