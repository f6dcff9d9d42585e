/** The `context` setting. Shares are fractions of 1. */
export interface ContextSettings {
  /** Of the window, kept free for the reply; at most the model's output limit. */
  reserveShare: number;
  /** Of the window, that tool schemas may take. */
  toolShare: number;
  /** Of the input budget, at which the meter warns. */
  warnAt: number;
  /** Of the input budget, at which haru compacts. */
  compactAt: number;
  /** Rounds that a compaction leaves word for word. */
  keepRounds: number;
  /** Of what a summary replaces, that it aims to stay within. */
  summaryShare: number;
  /** Of the window, that one round's results may fill it to. */
  roundShare: number;
}

export const DEFAULT_CONTEXT: ContextSettings = {
  reserveShare: 0.2,
  toolShare: 0.15,
  warnAt: 0.7,
  compactAt: 0.835,
  keepRounds: 8,
  summaryShare: 0.35,
  roundShare: 0.8,
};
