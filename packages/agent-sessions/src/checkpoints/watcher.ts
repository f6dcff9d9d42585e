import { messageOf, oneLine } from "@haru/agent-core";
import type { Timeline } from "../timeline/timeline.ts";
import type { Differences, PathChange } from "./entries.ts";
import { cutCalls } from "./history.ts";
import { jobStartedBy } from "./jobs.ts";
import { type Recorder, type Scope, scopeOf } from "./recorder.ts";
import { MAX_TITLE } from "./wording.ts";

export interface WatchedCall {
  callId: string;
  /** All that the call can change. Undefined if it can change anything. */
  paths: string[] | undefined;
  /** Told of the changes that this call may have made. `isShared` if another command ran meanwhile. */
  saw?(changes: PathChange[], isShared: boolean): void;
}

/**
 * Writes into the timeline what changes while calls run. When calls overlap, each start and end closes one stretch of
 * time and opens the next, so that every change is recorded once and in order.
 */
export class Watcher {
  readonly #recorder: Recorder;
  readonly #timeline: Timeline;
  readonly #warn: (text: string) => void;
  readonly #open = new Map<WatchedCall, Scope>();
  #job: string | undefined;
  #entriesRead: number;
  #failure: string | undefined;
  #lastWarning: string | undefined;
  #queue: Promise<void> = Promise.resolve();

  constructor(recorder: Recorder, timeline: Timeline, warn: (text: string) => void) {
    this.#recorder = recorder;
    this.#timeline = timeline;
    this.#warn = warn;
    this.#entriesRead = timeline.all.length;
  }

  begin(call: WatchedCall, signal: AbortSignal): Promise<void> {
    return this.#inTurn(async () => {
      const overlaps = this.#open.size > 0;
      if (overlaps) await this.#record(undefined);
      const scope = await scopeOf(call.paths).catch((error) => this.#fail(error));
      this.#open.set(call, scope ?? []);
      await this.#remember(overlaps, overlaps ? undefined : signal);
      this.#timeline.append({ type: "watch", callId: call.callId, paths: call.paths });
    });
  }

  end(call: WatchedCall): Promise<void> {
    return this.#inTurn(async () => {
      await this.#record(call.callId).finally(() => this.#open.delete(call));
      if (this.#open.size > 0) await this.#remember(true);
    });
  }

  /** Ends the calls that a killed haru left open, with what they changed. */
  recover(): Promise<void> {
    return this.#inTurn(async () => {
      const found = await this.#recorder.recover(this.#stretch()).catch(() => undefined);
      for (const [index, { callId }] of cutCalls(this.#timeline.all).entries()) {
        const changes = (index === 0 && found) || { changes: [] };
        this.#timeline.append({ type: "changes", callId, ...changes, ...(!found && { isLost: true }) });
      }
    });
  }

  close(): Promise<void> {
    return this.#inTurn(async () => this.#recorder.close());
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(work).catch((error) => this.#fail(error));
    return this.#queue;
  }

  async #remember(goesOn: boolean, signal?: AbortSignal): Promise<void> {
    try {
      await this.#recorder.remember([...this.#open.values()], goesOn, signal);
      this.#recorder.keepSafe(this.#stretch());
    } catch (error) {
      this.#fail(error);
    }
  }

  /** A stretch is known by the last record of files before it. */
  #stretch(): string {
    return this.#timeline.all.findLast(({ type }) => type === "changes" || type === "rewind")?.id ?? "first";
  }

  async #record(callId: string | undefined): Promise<void> {
    const found: Differences = (await this.#recorder.differences().catch((error) => this.#fail(error))) ?? {
      changes: [],
    };
    this.#timeline.append({ type: "changes", callId, ...found, job: this.#latestJob(), failure: this.#failure });
    this.#failure = undefined;
    if (found.changes.length > 0) this.#attribute(found.changes);
  }

  /** A path that a call names is that call's. The rest belongs to the commands. */
  #attribute(changes: PathChange[]): void {
    const scopes = [...this.#open.values()];
    const named = scopes.flatMap((scope) => (scope === "project" ? [] : scope));
    const hasSeveralCommands = scopes.filter((scope) => scope === "project").length > 1;
    for (const [call, scope] of this.#open) {
      const own = changes.filter(({ path }) => (scope === "project" ? !named.includes(path) : scope.includes(path)));
      if (own.length > 0) call.saw?.(own, scope === "project" && hasSeveralCommands);
    }
  }

  /** Jobs end with the process, so only its own entries are read. */
  #latestJob(): string | undefined {
    for (const entry of this.#timeline.all.slice(this.#entriesRead)) this.#job = jobStartedBy(entry) ?? this.#job;
    this.#entriesRead = this.#timeline.all.length;
    return this.#job && oneLine(this.#job, MAX_TITLE);
  }

  #fail(error: unknown): undefined {
    this.#failure = messageOf(error);
    if (this.#failure !== this.#lastWarning)
      this.#warn(`A checkpoint failed, so /undo may miss changes: ${this.#failure}`);
    this.#lastWarning = this.#failure;
  }
}
