const MB = 1024 * 1024;

export interface CheckpointLimits {
  /** One file that a command may change. */
  fileBytes: number;
  /** One file that a call names. */
  namedFileBytes: number;
  snapshotBytes: number;
  snapshotPaths: number;
  snapshotMs: number;
  /** An ignored folder with more than either of these is skipped. */
  ignoredPaths: number;
  ignoredBytes: number;
  /** All the copies of one project. */
  storeBytes: number;
  storeDays: number;
  storeProjects: number;
}

export const DEFAULT_LIMITS: CheckpointLimits = {
  fileBytes: 16 * MB,
  namedFileBytes: 128 * MB,
  snapshotBytes: 512 * MB,
  snapshotPaths: 100_000,
  snapshotMs: 5000,
  ignoredPaths: 200,
  ignoredBytes: 16 * MB,
  storeBytes: 2048 * MB,
  storeDays: 30,
  storeProjects: 100,
};
