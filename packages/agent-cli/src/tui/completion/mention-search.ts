import { setImmediate as nextTurn } from "node:timers/promises";
import type { InteractiveSession } from "@haru/agent-sdk";
import { isExplicitPath, pathsBeside, projectPaths } from "./file-index.ts";
import { type Candidate, candidateOf, Ranking } from "./ranking.ts";

/** The search for one mention. It lists the project afresh, so new files are found, and keeps nothing afterwards. */
export class MentionSearch {
  readonly #session: InteractiveSession;
  readonly #found: () => void;
  readonly #stop = new AbortController();
  readonly #slices: Candidate[][] = [];
  readonly #listed: Promise<void>;
  #query = "";
  #ranking = new Ranking("");
  #isDone = false;

  /** `found` is called whenever `best` or `isDone` has changed by itself. */
  constructor(session: InteractiveSession, found: () => void, failed: (error: unknown) => void) {
    this.#session = session;
    this.#found = found;
    this.#listed = this.#list().catch((error: unknown) => {
      if (!this.#stop.signal.aborted) failed(error);
    });
  }

  /** Always matches the latest query, though until `isDone` there may be better. */
  get best(): Candidate[] {
    return this.#ranking.best;
  }

  get isDone(): boolean {
    return this.#isDone;
  }

  find(query: string): void {
    const ranking = new Ranking(query);
    // What is on the screen is judged at once: the key that ends a syllable may be the Enter that takes it.
    ranking.add(this.best);
    ranking.add(this.#session.mentions.map(({ name, description }) => candidateOf({ name, description })));
    [this.#query, this.#ranking, this.#isDone] = [query, ranking, false];
    void this.#scan(query, ranking);
  }

  close(): void {
    this.#stop.abort();
  }

  async #list(): Promise<void> {
    const { cwd, homes } = this.#session;
    for await (const slice of projectPaths(cwd, homes.userHome, this.#stop.signal)) {
      this.#slices.push(slice);
      if (!isExplicitPath(this.#query)) this.#ranking.add(slice);
      await nextTurn();
      if (this.#stop.signal.aborted) return;
      this.#found();
    }
  }

  /** Gives way to the keyboard after every slice, and gives up when the query has changed. */
  async #scan(query: string, ranking: Ranking): Promise<void> {
    const isCurrent = (): boolean => ranking === this.#ranking && !this.#stop.signal.aborted;
    if (!isExplicitPath(query)) {
      for (const slice of [...this.#slices]) {
        if (!isCurrent()) return;
        ranking.add(slice);
        await nextTurn();
      }
      await this.#listed;
    }
    if (isCurrent() && (isExplicitPath(query) || !ranking.best.some(({ name }) => name.startsWith(query)))) {
      ranking.add(await pathsBeside(query, this.#session.cwd, this.#session.homes.userHome));
    }
    if (!isCurrent()) return;
    this.#isDone = true;
    this.#found();
  }
}
