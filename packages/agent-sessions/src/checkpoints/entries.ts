export type CheckpointEntry = { type: "rewind"; promptId: string };
