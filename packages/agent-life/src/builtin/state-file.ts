import { join } from "node:path";
import { type JsonFile, readJsonFile, updateJsonFile, withLock } from "@haru/agent-sdk";
import * as z from "zod";
import { lockFor } from "../files/locks.ts";

interface Stored<State> {
  version: 1;
  state: State;
}

/** What the skills of one service remember between runs. */
export class StateFile<State> {
  readonly #haruHome: string;
  readonly #skill: string;
  readonly #file: JsonFile<Stored<State>>;

  constructor(haruHome: string, skill: string, schema: z.ZodType<State>, empty: State) {
    [this.#haruHome, this.#skill] = [haruHome, skill];
    this.#file = {
      path: join(haruHome, "skills", skill, "data", "state.json"),
      empty: { version: 1, state: empty },
      schema: async () => z.object({ version: z.literal(1, "a later haru wrote it"), state: schema }),
      mode: 0o600,
    };
  }

  async read(): Promise<State> {
    return structuredClone((await readJsonFile(this.#file)).state);
  }

  /** `work` changes the state in place, while no other run does. It is saved even if `work` throws. */
  async change<T>(signal: AbortSignal, work: (state: State) => Promise<T>): Promise<T> {
    const run = async (): Promise<T> => {
      const state = await this.read();
      try {
        return await work(state);
      } finally {
        // What a run that was stopped has found is never shown, so it must not count as seen.
        if (!signal.aborted) await updateJsonFile(this.#file, () => ({ version: 1 as const, state }));
      }
    };
    return withLock(await lockFor(this.#haruHome, `state of ${this.#skill}`), run, signal);
  }
}
