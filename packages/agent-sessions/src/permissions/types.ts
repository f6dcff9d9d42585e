import type { JsonObject, Tool } from "@haru/agent-core";
import type { PermissionMode } from "./modes.ts";

/** A rule as written, such as `Bash(make *)`. */
export interface WrittenRule {
  behavior: "allow" | "ask" | "deny";
  text: string;
  /** A settings file's path, or a flag's name. */
  source: string;
  /** The folder that a leading `/` in its path stands for. */
  anchor: string;
  /** It ends with the turn, so a tool that it denies stays in the prefix. */
  isPassing?: boolean;
}

/** A valid call, waiting to be judged. */
export interface Action {
  tool: Pick<Tool, "name" | "tier" | "isOutward" | "consent">;
  input: JsonObject;
  subject: string;
  /** Undefined when the tool does not say what it touches. */
  paths: string[] | undefined;
}

export interface Circumstances {
  mode: PermissionMode;
  /** Where a command would start. */
  shellDirectory: string;
  hasOutsideText: boolean;
}

export interface Permission {
  verdict: "allow" | "ask" | "deny";
  /** Completes "because …". */
  reason: string;
  /** The rule that decided and its source, or the mode or built-in check that did. */
  rule: string;
  /** An ask that a hook's allow does not clear: an ask rule, a protected path, a hazard. */
  isFirm?: boolean;
  /** An edit that `acceptEdits` would allow. */
  isPlainEdit?: boolean;
  /** Narrow allow rules that would spare this ask from now on. */
  always?: string[];
  /** The call can change nothing, so it needs no snapshot. */
  isReadOnly: boolean;
  /** What to run in place of the input, such as git with its helper programs off. */
  hardenedInput?: JsonObject;
}

export interface Permissions {
  judge(action: Action, circumstances: Circumstances): Promise<Permission>;
  /** Whether a deny rule covers every call of the tool, so that the model should not see it. */
  hides(toolName: string): boolean;
  /** Whether a search must leave this file out. */
  isWithheld(absolutePath: string): boolean;
  /** Whether a rule's text covers the call or any part of it, or might. For a hook's `if`. */
  matches(ruleText: string, toolName: string, input: JsonObject): Promise<boolean>;
  /** Gives a function that takes the rules out again. */
  add(rules: WrittenRule[]): () => void;
  /** For a subagent: these rules as they stand at each call, and those that are added there. */
  within(): Permissions;
}
