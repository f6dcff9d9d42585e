import { AsyncLocalStorage } from "node:async_hooks";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isJsonObject, type Json, type JsonObject, oneAtATime, readJsonFile, withLock } from "@haru/agent-sdk";
import { writeFile } from "atomically";
import * as z from "zod";
import { lockFor } from "../files/locks.ts";
import type { Manifest } from "./types.ts";

/** A skill that holds one namespace and waits for another may be waiting for one that does the reverse. */
const NESTED_WAIT_MS = 10_000;

/** The runs that led to this one through `ctx.skills.run`, nearest first. */
const callers = new AsyncLocalStorage<SkillMemory[]>();

/** One attempt's view of its namespace. What it sets is kept apart until `save`. */
export class SkillMemory {
  readonly manifest: Manifest;
  readonly #file: string;
  readonly #above: SkillMemory[] = activeCallers();
  readonly #unsaved = new Map<string, Json>();
  /** The skills that it calls use its lock, one at a time. */
  readonly #inTurn = oneAtATime();
  isOpen = true;

  constructor(manifest: Manifest, haruHome: string) {
    this.manifest = manifest;
    this.#file = join(haruHome, "memory", "skill-memory", `${manifest.memory.namespace}.json`);
  }

  /** Runs `work` while nobody else can write the namespace, if this skill can. */
  async hold<T>(haruHome: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const { memory, timeoutMs } = this.manifest;
    const [holder] = this.#holders();
    const isNested = this.#above.some(({ manifest }) => manifest.memory.write);
    const patience = AbortSignal.timeout(isNested ? Math.min(NESTED_WAIT_MS, timeoutMs) : timeoutMs);
    try {
      if (!memory.write) return await work();
      if (holder) return await holder.#inTurn(work);
      const lock = await lockFor(haruHome, `memory ${memory.namespace}`);
      return await withLock(lock, work, AbortSignal.any([signal, patience]));
    } catch (error) {
      if (!patience.aborted || error !== patience.reason) throw error;
      throw new Error(`Another skill is still using the memory "${memory.namespace}", so this one did not run.`);
    } finally {
      this.isOpen = false;
    }
  }

  /** Starts another skill as one that this one called. */
  calling<T>(work: () => Promise<T>): Promise<T> {
    return callers.run([this, ...this.#above], work);
  }

  async read(): Promise<JsonObject> {
    const { read, write } = this.manifest.memory;
    // A broken file should stop a writer before it acts, not when it saves.
    const saved = read || write ? await this.#load() : {};
    if (!read) return {};
    const unsaved = [this, ...this.#holders()].reverse().flatMap((memory) => [...memory.#unsaved]);
    return { ...saved, ...structuredClone(Object.fromEntries(unsaved)) };
  }

  set(key: string, value: Json): void {
    if (!this.manifest.memory.write) throw new Error("ctx.memory.set needs memory.write: true in skill.yaml.");
    if (key === "__version") throw new Error("The key __version is haru's own.");
    this.#unsaved.set(key, value);
  }

  /** Does all that can fail short of writing, and gives the function that writes. */
  async prepare(): Promise<() => Promise<void>> {
    if (this.#unsaved.size === 0) return async () => {};
    const merged = { __version: 1, ...(await this.#load()), ...Object.fromEntries(this.#unsaved) };
    return async () => {
      await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 });
      await writeFile(this.#file, `${JSON.stringify(merged, null, 2)}\n`, { mode: 0o600 });
      // It saw what its callers had set, so its values are the later ones.
      for (const holder of this.#holders()) for (const key of this.#unsaved.keys()) holder.#unsaved.delete(key);
    };
  }

  #holders(): SkillMemory[] {
    return this.#above.filter((memory) => memory.isOpen && memory.#file === this.#file && memory.manifest.memory.write);
  }

  async #load(): Promise<JsonObject> {
    const version = z.literal(1, "a later haru wrote this file").optional();
    const schema = z.looseObject({ __version: version });
    const stored: unknown = await readJsonFile({ path: this.#file, empty: {}, schema: async () => schema });
    const { __version, ...values } = isJsonObject(stored) ? stored : {};
    return values;
  }
}

function activeCallers(): SkillMemory[] {
  return (callers.getStore() ?? []).filter(({ isOpen }) => isOpen);
}

/** The ids of the skills that are waiting for this one. */
export function callingSkills(): string[] {
  return activeCallers().map(({ manifest }) => manifest.id);
}
