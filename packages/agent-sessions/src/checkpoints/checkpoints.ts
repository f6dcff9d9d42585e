import { oneAtATime } from "@haru/agent-core";
import type { Timeline } from "../timeline/timeline.ts";
import { cutCalls } from "./history.ts";
import type { CheckpointOptions, OpenCheckpoints } from "./open.ts";
import type { Rewinder } from "./rewinder.ts";
import type { WatchedCall } from "./watcher.ts";

export { type ChangedFile, changedFilesOf } from "./changed-files.ts";
export { deleteCheckpoints } from "./location.ts";
export type { Rewinder, RewindReport, RewindScope } from "./rewinder.ts";

export interface Checkpoints {
  /** Runs a writing call and records what it changed. A checkpoint that fails is reported, and never stops the call. */
  around<T>(call: WatchedCall, run: () => Promise<T>, signal: AbortSignal): Promise<T>;
  /** Records what calls changed if haru was killed during them. It must come before the next prompt. */
  recover(): Promise<void>;
  rewinder(): Promise<Rewinder>;
  close(): Promise<void>;
}

/** Loads and touches nothing until the first writing call, rewind or recovery. */
export function createCheckpoints(options: CheckpointOptions): Checkpoints {
  let opening: Promise<OpenCheckpoints> | undefined;
  const open = (): Promise<OpenCheckpoints> => {
    opening ??= import("./open.ts").then(({ openCheckpoints }) => openCheckpoints(options));
    return opening;
  };
  const watched: Checkpoints["around"] = async (call, run, signal) => {
    const { watcher } = await open();
    await watcher.begin(call, signal);
    try {
      return await run();
    } finally {
      await watcher.end(call);
    }
  };
  const inTurn = oneAtATime();
  return {
    around(call, run, signal) {
      if (call.paths?.length === 0) return run();
      if (!call.paths) return watched(call, run, signal);
      // Two agents that edited one file together would lose one of the edits.
      return inTurn(() => {
        if (signal.aborted) throw new Error("Interrupted before it started.");
        return watched(call, run, signal);
      });
    },
    async recover() {
      if (cutCalls(options.timeline.all).length > 0) await (await open()).watcher.recover();
    },
    rewinder: async () => (await open()).rewinder,
    close: async () => (await opening)?.watcher.close(),
  };
}

/** A subagent's changes are the session's to undo. Its own timeline gets a copy, for its receipt. */
export function checkpointsWithin(parent: Checkpoints, agentId: string, timeline: Timeline): Checkpoints {
  return {
    around({ callId, paths, saw }, run, signal) {
      const call: WatchedCall = {
        callId: `${agentId}/${callId}`,
        paths,
        saw(changes, isShared) {
          timeline.append({ type: "changes", callId, changes, ...(isShared && { isShared }) });
          saw?.(changes, isShared);
        },
      };
      return parent.around(call, run, signal);
    },
    recover: async () => {},
    rewinder: () => parent.rewinder(),
    close: async () => {},
  };
}
