import type { Chooser } from "@haru/agent-core";
import type { SessionParts } from "../parts.ts";

export interface CommandContext {
  parts: SessionParts;
  signal: AbortSignal;
  /** Absent where nobody can be asked. The arguments must then say everything. */
  choose?: Chooser;
}

export interface CommandResult {
  /** Plain text for the user. The model never sees it. */
  text: string;
  /** The conversation is now a different one, so a screen should draw it afresh. */
  rewound?: boolean;
  /** A prompt to put back in the input. */
  draft?: string;
}

/** A slash command. It works the same in every front end, and reports a failure by throwing. */
export interface Command {
  name: string;
  aliases?: string[];
  description: string;
  argumentHint?: string;
  run(args: string, context: CommandContext): Promise<CommandResult>;
}
