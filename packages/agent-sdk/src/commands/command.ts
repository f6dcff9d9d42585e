import type { Asker, Chooser, DiffHunk } from "@haru/agent-core";
import type { Attachment } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";

export interface CommandContext {
  host: Host;
  /** The conversation that the command was given in. */
  agent: Agent;
  signal: AbortSignal;
  /** Absent where nobody can be asked. The arguments must then say everything. */
  choose?: Chooser;
  ask?: Asker;
}

/** A part of a command's output. In a table, a cell may hold several lines, and only the last column wraps. */
export type OutputBlock =
  /** Quoted text is somebody else's words, which an interface must not translate. */
  | { type: "heading" | "text"; text: string; isQuoted?: boolean }
  /** `quoted` lists the cells that are names, paths or values, and so must not be translated. */
  | { type: "table"; rows: string[][]; quoted?: string[] }
  | { type: "diff"; path: string; hunks: DiffHunk[] };

export interface CommandResult {
  /** Plain text for the user. The model never sees it. */
  text: string;
  /** The same as `text`, for a screen that can lay it out. */
  blocks?: OutputBlock[];
  /** The conversation is now a different one, so a screen should draw it afresh. */
  rewound?: boolean;
  /** A prompt to put back in the input. */
  draft?: string;
}

interface Named {
  name: string;
  aliases?: string[];
  description: string;
  argumentHint?: string;
  /** Where it comes from, if not from haru: `project`, `user`, a plugin or a server. */
  origin?: string;
  /** The heading that /help lists it under. */
  group?: string;
}

/** Does something itself. */
export interface ActionCommand extends Named {
  /** It asks nothing and leaves the conversation alone, so it may run during a turn. */
  isInstant?: boolean;
  run(args: string, context: CommandContext): Promise<CommandResult>;
}

/** Starts a turn, in which what the user typed is the prompt and this gives what goes with it. */
export interface PromptCommand extends Named {
  expand(args: string, context: CommandContext): Promise<Attachment[]>;
}

/** A slash command. It works the same in every front end, and reports a failure by throwing. */
export type Command = ActionCommand | PromptCommand;
