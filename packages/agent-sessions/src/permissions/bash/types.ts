export interface ShellPlace {
  /** Where the command starts. */
  directory: string;
  project: string;
  userHome: string;
  env: Record<string, string>;
}

/** One simple command, wherever it stands: in a list, a pipeline, a substitution, `sh -c` or behind a wrapper. */
export interface CommandPart {
  /** What allow rules are tested on: its words, less harmless wrappers, safe assignments and redirects. */
  text: string;
  /** What deny and ask rules are tested on: every spelling, past all wrappers, quotes, assignments and folders. */
  spellings: string[];
  /** `read`: a listed command with listed flags and literal words. `edit`: likewise mkdir, touch, rm, rmdir, mv, cp, sed -i. */
  kind: "read" | "edit" | "other";
  /** Only an exact rule may allow it: `find -exec`, `watch` and the like. */
  needsExactRule?: boolean;
  /** Absolute, with globs expanded. `depth` says whether it shows names alone, a file, or every file below. */
  reads: { path: string; depth: "names" | "file" | "tree" }[];
  /** The absolute operands of an `edit`, and the targets of redirects of any kind of part. */
  writes: { path: string; isRedirect: boolean }[];
  /** Why it must be asked about whatever the allow rules say, naming what is at risk. */
  hazard?: { reason: string; evenInBypass: boolean };
  /** The content of the narrowest useful `Bash(…)` rule for it, if any is safe to offer. */
  suggestion?: string;
}

export interface CommandAnalysis {
  /** Why the parts may not be the whole story: bad syntax, a computed command name or redirect target, `eval "$x"`. */
  unclear?: string;
  parts: CommandPart[];
  /** The command with fsmonitor, external diff, textconv and the like off for each read-only git. Absent if it has none. */
  hardened?: string;
}
