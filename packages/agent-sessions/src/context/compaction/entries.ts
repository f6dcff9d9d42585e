export type CompactionEntry = { type: "compaction"; tokensBefore: number; tokensAfter: number };
