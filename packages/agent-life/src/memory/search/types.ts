/** One paragraph, list item or row of a skill's history. */
export interface Hit {
  path: string;
  /** Counted from 1. In a history, the row's id. */
  line: number;
  text: string;
  /** Higher is better. Only the scores of one search can be compared. */
  score: number;
}

export interface Scope {
  /** Folders of Markdown, or single files. */
  folders: string[];
  /** Whether the skills' histories are searched too. */
  histories: boolean;
}

export interface MemoryIndex {
  /** Best first, 10 unless `limit` says otherwise. */
  search(query: string, scope: Scope, options?: { limit?: number; signal?: AbortSignal }): Promise<Hit[]>;
  /** At most 5 memories that bear on the prompt, and none if none does. */
  recall(prompt: string, scope: Scope, signal?: AbortSignal): Promise<Hit[]>;
  /** Leaves nothing on disk of text that is no longer in the files. */
  purge(): Promise<void>;
  /** Stops what goes on in the background. */
  close(): void;
}

export type Warn = (message: string) => void;
