import type { Read, Write } from "../file-judge.ts";
import type { Access } from "../rule.ts";

export interface ShellPlace {
  /** Where the command starts. */
  directory: string;
  userHome: string;
  env: Record<string, string>;
  /** Whether deleting this folder would take the project, the home or the system with it. */
  isWide(folder: string): boolean;
}

/** One word as a command would receive it. A word that may have several values gives one of these for each. */
export interface Arg {
  /** The source of the word that it came from, and where that ends. */
  text: string;
  end: number;
  /** Holds `COMPUTED` wherever only running the command would tell. */
  value: string;
  /** No variable or substitution went into it. */
  isLiteral: boolean;
  /** For a word that ends in a bare `*`, the folder that it empties. */
  allOf?: string;
}

/** One simple command, wherever it stands: in a list, a pipeline, a substitution, `sh -c` or behind a wrapper. */
export interface Invocation {
  /** What allow rules are tested on: its source, less harmless wrappers, safe assignments and redirects. */
  text: string;
  /** What deny and ask rules are tested on: every spelling, past all wrappers, quotes, assignments and folders. */
  spellings: string[];
  /** The innermost program, without its folder. */
  name: string;
  program?: Arg;
  args: Arg[];
  directory: string;
  /** It is the usual program of that name, with literal words, and nothing around it changes what it does. */
  isPlain: boolean;
  /** `watch`, `find -exec` and the like, which a rule with a wildcard does not allow. */
  needsExactRule?: boolean;
  /** Where it begins in the command, unless it stands in a string that is run as a script. */
  start?: number;
}

export interface Insertion {
  at: number;
  text: string;
}

export interface Effects {
  /** `read`: a listed command with listed flags and literal words. `edit`: likewise, for those that change files. */
  kind: "read" | "edit" | "other";
  reads?: Read[];
  writes?: Write[];
  /** Files that it shows without naming them. */
  shows?: string[];
  /** It reads or edits files that cannot be listed beforehand. */
  unseen?: Access;
  needsExactRule?: boolean;
  /** What turns off the programs that a repository has set git up to run. */
  hardening?: Insertion[];
}

/** Why a command is asked about whatever the allow rules say. */
export interface Hazard {
  check: string;
  reason: string;
  holdsInBypass?: boolean;
}

export interface Spellings extends Pick<Invocation, "spellings"> {
  /** The innermost program and its arguments, without the options that come before git's subcommand. */
  words: string[];
}

export interface CommandPart extends Effects, Spellings, Pick<Invocation, "text"> {
  /** Existing files that a program of unknown habits is given. */
  mentions: string[];
  hazard?: Hazard;
  /** Present if it uses the network: the hosts or remotes that it names. */
  destinations?: string[];
  /** Contents for a `Bash(…)` rule that are safe to offer: for this command alone, and for its kind. */
  offers: { exact?: string; usual?: string };
}

export interface CommandAnalysis {
  /** Why the parts may not be the whole story: bad syntax, a computed command name or redirect target, `eval "$x"`. */
  unclear?: string;
  parts: CommandPart[];
  /** The files of redirects. */
  inputs: string[];
  outputs: string[];
  /** The command with each part's hardening in place. Absent if none has any. */
  hardened?: string;
}
