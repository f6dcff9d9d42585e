import type { CheckpointOptions, OpenCheckpoints } from "./open.ts";
import type { Rewinder } from "./rewinder.ts";
import type { WatchedCall } from "./watcher.ts";

export { type ChangedFile, changedFilesOf } from "./changed-files.ts";
export { deleteCheckpoints } from "./location.ts";
export type { Rewinder, RewindReport, RewindScope } from "./rewinder.ts";

export interface Checkpoints {
  /** Runs a writing call and records what it changed. A checkpoint that fails is reported, and never stops the call. */
  around<T>(call: WatchedCall, run: () => Promise<T>, signal: AbortSignal): Promise<T>;
  rewinder(): Promise<Rewinder>;
  close(): Promise<void>;
}

/** Loads and touches nothing until the first writing call or rewind. */
export function createCheckpoints(options: CheckpointOptions): Checkpoints {
  let opening: Promise<OpenCheckpoints> | undefined;
  const open = (): Promise<OpenCheckpoints> => {
    opening ??= import("./open.ts").then(({ openCheckpoints }) => openCheckpoints(options));
    return opening;
  };
  return {
    async around(call, run, signal) {
      if (call.paths?.length === 0) return run();
      const { watcher } = await open();
      await watcher.begin(call, signal);
      try {
        return await run();
      } finally {
        await watcher.end(call);
      }
    },
    rewinder: async () => (await open()).rewinder,
    close: async () => (await opening)?.watcher.close(),
  };
}
