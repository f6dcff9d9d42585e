import type { DiffHunk } from "@haru/agent-core";
import type { ChangedFile } from "../checkpoints/changed-files.ts";
import type { Entry } from "../timeline/entries.ts";

export interface DiffPlace {
  /** Everything that happened, with what was rewound. */
  entries: readonly Entry[];
  cwd: string;
  /** Where the checkpoints are kept. */
  haruHome: string;
}

/** Its path is relative if it is in the project. */
export interface FileDiff extends ChangedFile {
  read(): Promise<{ hunks: DiffHunk[]; note?: string }>;
}

/** What a session did to each file, all told, by the copies in its checkpoints. */
export async function sessionDiff(place: DiffPlace): Promise<FileDiff[]> {
  return (await import("./compare-copies.ts")).compareCopies(place);
}
