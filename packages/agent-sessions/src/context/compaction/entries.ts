export type CompactionTrigger = "auto" | "manual" | "overflow";

/** What stands in for a span of the conversation. */
export interface Replacement {
  /** The entries that it stands for, earlier compactions included. */
  replaced: string[];
  /** The summary, with the earlier summaries that it carries on. */
  text: string;
  /** The summaries of original entries that this compaction added. Summaries of summaries are made from these alone. */
  sources: string[];
  /** Open to-dos and changed files, from the records. */
  records: string;
}

export type CompactionEntry =
  /** Changes what later requests hold. The entries that it names stay in the timeline as they were. */
  | {
      type: "compaction";
      trigger: CompactionTrigger;
      tokensBefore: number;
      tokensAfter: number;
      /** Results whose output is no longer sent. */
      masked: string[];
      summary?: Replacement;
    }
  /** A summary that a model wrote, kept so that the same span is never paid for twice. */
  | { type: "summary"; hash: string; depth: 1 | 2; text: string };
