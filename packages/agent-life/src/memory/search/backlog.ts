import { messageOf, unlessAborted } from "@haru/agent-sdk";
import { type CacheFile, withCache } from "./cache-file.ts";
import type { Source } from "./sources.ts";
import { update } from "./store.ts";
import type { Warn } from "./types.ts";

const PATIENCE_MS = 300;

/** Indexes large files in the background, so that a prompt does not wait for them. */
export class Backlog {
  readonly #file: CacheFile;
  readonly #warn: Warn;
  #running: { done: Promise<void>; controller: AbortController } | undefined;

  constructor(file: CacheFile, warn: Warn) {
    this.#file = file;
    this.#warn = warn;
  }

  /** Waits a moment, which is enough for a small change. While it is busy it takes nothing: the next prompt asks again. */
  async take(sources: Source[]): Promise<void> {
    if (this.#running) return;
    const controller = new AbortController();
    const done = withCache(this.#file, (database) => update(database, sources, this.#warn, controller.signal))
      .catch((error: unknown) => {
        if (!controller.signal.aborted) this.#warn(`Memory could not be searched: ${messageOf(error)}`);
      })
      .finally(() => {
        this.#running = undefined;
      });
    this.#running = { done, controller };
    await unlessAborted(done, AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined);
  }

  /** Resolves once nothing more will be written. What was written is not written again. */
  async stop(): Promise<void> {
    this.#running?.controller.abort();
    await this.#running?.done;
  }
}
