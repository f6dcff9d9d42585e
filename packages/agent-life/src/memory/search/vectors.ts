import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type CacheFile, inTransaction, scrub, withCache } from "./cache-file.ts";

/** Only a vector's direction matters, and a byte for each number keeps that well. */
export type Vector = Int8Array;

/** Apart from the index, so that rebuilding that costs no request. */
export function vectorFile(haruHome: string): CacheFile {
  return {
    path: join(haruHome, "index", "vectors.db"),
    version: 1,
    schema:
      "CREATE TABLE vectors (model TEXT NOT NULL, hash TEXT NOT NULL, vector BLOB NOT NULL, UNIQUE (model, hash))",
  };
}

export function vectorOf(numbers: number[]): Vector {
  const largest = numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0) || 1;
  return Int8Array.from(numbers, (number) => Math.round((number / largest) * 127));
}

export function cosine(a: Vector, b: Vector): number {
  let [product, aSquared, bSquared] = [0, 0, 0];
  for (let index = 0; index < a.length; index++) {
    const x = a[index] ?? 0;
    const y = b[index] ?? 0;
    product += x * y;
    aSquared += x * x;
    bSquared += y * y;
  }
  return product / (Math.sqrt(aSquared * bSquared) || 1);
}

/** By text, for those that have one. */
export function loadVectors(file: CacheFile, model: string, texts: string[]): Promise<[string, Vector][]> {
  return withCache(file, (database) => {
    const find = database.prepare("SELECT vector FROM vectors WHERE model = ? AND hash = ?");
    return inTransaction(database, "DEFERRED", () =>
      texts.flatMap((text): [string, Vector][] => {
        const bytes = find.get(model, hashOf(text))?.vector;
        return bytes instanceof Uint8Array ? [[text, new Int8Array(bytes)]] : [];
      }),
    );
  });
}

export function saveVectors(file: CacheFile, model: string, vectors: [string, Vector][]): Promise<void> {
  return withCache(file, (database) => {
    const put = database.prepare("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)");
    inTransaction(database, "IMMEDIATE", () => {
      for (const [text, vector] of vectors) put.run(model, hashOf(text), new Uint8Array(vector));
    });
  });
}

/** Removes, for every model, the vectors of all other texts. Much of a text can be read back from its vector. */
export async function keepVectors(file: CacheFile, texts: string[]): Promise<void> {
  if (!existsSync(file.path)) return;
  await withCache(file, (database) => {
    const remove = database.prepare("DELETE FROM vectors WHERE hash NOT IN (SELECT value FROM json_each(?))");
    remove.run(JSON.stringify(texts.map(hashOf)));
    scrub(database);
  });
}

function hashOf(text: string): string {
  return hash("sha256", text, "base64url");
}
