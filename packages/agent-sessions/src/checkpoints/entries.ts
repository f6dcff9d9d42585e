/** What is at a path; null is nothing. `unsaved` is something of which there is no copy, so it is never touched. */
export type PathState =
  | null
  | { kind: "file"; mode: number; copy: string }
  | { kind: "folder"; mode: number }
  | { kind: "link"; target: string }
  | { kind: "unsaved"; why: string };

/** Paths are absolute, with no link on the way. */
export interface PathChange {
  path: string;
  before: PathState;
  after: PathState;
}

export interface PathNote {
  path: string;
  why: string;
}

export interface Differences {
  changes: PathChange[];
  /** Places that were not compared. */
  gaps?: PathNote[];
  /** Repositories whose HEAD moved. */
  movedHeads?: string[];
}

export type CheckpointEntry =
  /** A writing call begins. If no `changes` entry ends it, the process died. */
  | { type: "watch"; callId: string; paths?: string[] }
  /**
   * Without `callId`, it is an interim record of calls that overlap. `job` may have been running meanwhile.
   * `isShared`, in a subagent's timeline, says that another agent's command may have made them.
   * `isLost` says that haru was killed during the call, and that what it changed could not be told afterwards.
   */
  | ({
      type: "changes";
      callId?: string;
      job?: string;
      failure?: string;
      isShared?: boolean;
      isLost?: boolean;
    } & Differences)
  | {
      type: "rewind";
      /** What it did to files. */
      changes: PathChange[];
      /** Every prompt whose file changes now stand taken back. */
      undone: string[];
      /** The end of the conversation that it left, if it left one. */
      leftId?: string;
      /** The rewind that this one reverses. */
      reverses?: string;
    };
