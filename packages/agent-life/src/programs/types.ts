import type { Json, JsonObject } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import type { Locale } from "../locale.ts";

/** `skill.yaml`, checked, with its defaults filled in and its `_i18n` keys resolved. */
export interface Manifest {
  id: string;
  name: string;
  description: string;
  runtime: "python" | "typescript";
  entry: string;
  handler: string;
  invocation: {
    command?: string;
    /** A message that is wholly one of these runs the skill. */
    phrases: string[];
    /** Likewise. A named group gives the argument of its name. */
    patterns: string[];
    /** A message that holds one of these may be meant for the skill. */
    hints: string[];
  };
  /** A property may also have `ask`, the question for it, and `lasting: true`. */
  inputSchema: JsonObject;
  outputs: { id: string; path: string; filename: string; append: boolean; showSaved: boolean }[];
  aiSteps: { id: string; purpose: string; model?: string; optional: boolean }[];
  memory: { namespace: string; read: boolean; write: boolean };
  retry: { maxAttempts: number; delayMs: number };
  /** The value of a plain one is no secret, and is not masked. */
  requiredEnv: { name: string; description?: string; optional: boolean; isPlain?: boolean }[];
  timeoutMs: number;
  isRaw: boolean;
  hasSideEffect: boolean;
  /** Its results hold mail, feeds or other text that strangers wrote. */
  bringsOutsideText: boolean;
  examples: Example[];
}

/** A case for `haru skill test`. */
export interface Example {
  name: string;
  args: JsonObject;
  /** What each AI step answers. */
  ai: Record<string, string>;
  expect: { status: Outcome["status"]; summaryIncludes: string[]; data?: Json };
}

export interface Program {
  manifest: Manifest;
  /** Where its code is. A built-in skill's is part of haru. */
  source: { folder: string } | BuiltIn;
  /** Holds its history. It lies inside the skill's folder, so that the two move together. */
  dataFolder: string;
}

export interface BuiltIn {
  /** As `skill.yaml` would have it. */
  manifest: JsonObject;
  /** The most that it does. Only `outward` needs approval. */
  reach: "read" | "own-data" | "outward";
  /** Each of its phrases and patterns holds one of these words, so no other message pays for compiling them. */
  subjects?: RegExp;
  /** Without it, the skill runs only as a proposal that the user has been shown and asked about, every time. */
  load?(): Promise<Handler>;
  /** Settles what a call would do, and changes nothing. */
  propose?(args: JsonObject, locale: Locale, kit: Kit): Promise<Proposal>;
  /** For a read that gives each thing only once: takes back the `data` of a run that the user may never have seen. */
  takeBack?(data: JsonObject, haruHome: string, signal: AbortSignal): Promise<void>;
}

export interface Proposal {
  text: string;
  /** Why only the user's yes to `text` allows it. In English, with an entry in the TUI's `SKILL_REASONS`. */
  reason?: string;
  /** Runs in place of the skill's handler, and sends only what `text` shows. */
  run: Handler;
}

/** What a built-in skill is given beyond what any skill is. */
export interface Kit extends Home {
  signal: AbortSignal;
}

export interface Programs {
  /** The enabled skills as they are on disk now. A broken one is named once, and left out. */
  list(locale: Locale): Promise<Program[]>;
}

export type Handler = (ctx: SkillContext, input: SkillInput, kit: Kit) => SkillResult | Promise<SkillResult>;

export interface SkillInput {
  args: JsonObject;
  trigger: { type: string; id: string; time: string };
  sources: {
    workspace: string;
    notes_dir: string;
    memory_dir: string;
    index_dir: string;
    logs_dir: string;
    locale: Locale;
    /** An IANA name. */
    timezone: string;
  };
  memory: JsonObject;
}

export interface SkillResult {
  status?: "ok" | "skipped" | "error";
  title?: string;
  summary?: string;
  outputs?: Record<string, { content: string; frontmatter?: JsonObject }>;
  data?: JsonObject;
  suggestions?: Json[];
}

export interface HistoryRow {
  id: number;
  time: string;
  meta: JsonObject;
  content: string;
}

export interface SkillContext {
  log: Record<"info" | "warn" | "error", (message: string) => void>;
  now(): string;
  memory: { get(key: string): Promise<Json | undefined>; set(key: string, value: Json): Promise<boolean> };
  ai: { run(stepId: string, payload: Json): Promise<JsonObject> };
  notify(message: JsonObject): Promise<{ ok: boolean; channel: string; detail?: string }>;
  history: {
    append(row: { content?: string; time?: string; meta?: JsonObject }): Promise<HistoryRow>;
    /** Newest first. */
    list(filter?: { since?: string; until?: string; limit?: number }): Promise<HistoryRow[]>;
    search(query: string, options?: { limit?: number }): Promise<HistoryRow[]>;
  };
  skills: { run(id: string, args?: JsonObject): Promise<Outcome> };
}

/** How a run ended. `unknown`: it was cut off, so what it meant to do may or may not have happened. */
export interface Outcome {
  status: "ok" | "skipped" | "error" | "denied" | "unknown";
  title: string;
  summary: string;
  data: JsonObject;
  suggestions: Json[];
  /** The files that its outputs were saved to, if they are to be shown. */
  saved: string[];
}

/** What a run gets from whoever starts it. Of `env`, the skill sees only what it declared. */
export interface Services extends Home {
  locale: Locale;
  /** One request with no tools. Throws if it fails. */
  ai(
    request: { system: string; text: string; model?: string },
    signal: AbortSignal,
  ): Promise<{ text: string; provider: string; modelId: string }>;
  notify: SkillContext["notify"];
  runSkill(id: string, args: JsonObject, signal: AbortSignal): Promise<Outcome>;
  /** A line of its log, or something that it printed. */
  progress(text: string): void;
}

/** How a skill's code ended. */
export type Ending = { kind: "returned"; value: Json } | { kind: "not started" | "threw" | "cut off"; cause: string };
