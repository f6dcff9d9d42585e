import type { ZodType } from "zod";
import type { JsonObject } from "../model/json.ts";
import type { ToolDetails, ToolOutput } from "../model/tool-result.ts";

/** `read` changes nothing, `write` changes only the paths it names, `destructive` can do anything. */
export type Tier = "read" | "write" | "destructive";

export interface ToolContext {
  signal: AbortSignal;
  /** Absent when the tool is run outside a session. */
  callId?: string;
  /** Shows output while the call runs. It is not stored. */
  progress(text: string): void;
  /** A search leaves out each file for which this is true: the call was permitted, but not that file. */
  isWithheld?(absolutePath: string): boolean;
}

/** Where a session's tools work. */
export interface Workspace {
  /** The absolute path of the project. Relative paths start here. */
  root: string;
  /** Where the next command starts. While that is not the root, a relative path is ambiguous. */
  shellDirectory?(): string;
  /** What `~` means. */
  userHome: string;
  /** The whole environment of commands. */
  env: Record<string, string>;
  /** A private folder for output that is too long to show, created on first use. */
  outputDir: string;
}

/** The user's lasting yes, for a tool that keeps it itself and not as a rule. */
export interface Consent {
  isGiven: boolean;
  /** What "always" would allow. */
  label: string;
  give(): Promise<void>;
}

/** A thrown error becomes an error result, so its message should tell the model what to do next. */
export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: ZodType<Input>;
  /** What the model is shown in place of `input`, for a tool that comes with a JSON Schema of its own. */
  schema?: JsonObject;
  tier: Tier;
  /** The call that this one stands for. Rules, hooks and the user see only that, and `run` is never used. */
  forwards?(input: Input): { name: string; input: JsonObject };
  /**
   * For a tool whose calls differ in kind. Gives the input in full, and what is to differ from the tool for this call.
   * Asked before hooks and rules, and again whenever the input is changed.
   * An error that it throws has `outsideText: true` if it may quote strangers.
   */
  prepare?(input: Input, callId: string, signal: AbortSignal): Promise<{ input: JsonObject } & Traits<Input>>;
  /** Stands in for an allow rule. */
  consent?: Consent;
  /** It does not work on the project, so no snapshot is taken around it. */
  isUnwatched?: boolean;
  /** Its results hold text that strangers wrote, such as mail or web pages. */
  bringsOutsideText?: boolean;
  /** It acts outside this machine, or writes memory, schedules or skills. `subject` is then its destination. */
  isOutward?: boolean;
  /** Why only the user can allow a call, whatever the rules and the mode say. */
  needsApproval?: string;
  /** With `needsApproval`: only a yes to its preview counts. Typing the call is none, and the answer cannot amend it. */
  isExact?: boolean;
  /** What the call acts on, as a person should see it: the whole command, a path, a pattern. */
  subject(input: Input): string;
  /** The absolute paths that the call would really open, look-alike names resolved. Permissions judge these. */
  paths?(input: Input): Promise<string[]>;
  /** The change that the call would make. Throws as `run` would, so nobody approves a call that must fail. */
  preview?(input: Input): Promise<ToolDetails>;
  run(input: Input, context: ToolContext): Promise<ToolOutput>;
}

export type Traits<Input> = Partial<Omit<Tool<Input>, "name" | "description" | "input" | "schema" | "prepare">>;
