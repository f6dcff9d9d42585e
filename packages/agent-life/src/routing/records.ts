import type { Agent, Entry, JsonObject } from "@haru/agent-sdk";

/** `command` is a skill that the user called as `/id`. */
export type Tier = "rule" | "model" | "default" | "command";

export type Route = {
  tier: Tier;
  skill?: string;
  /** The small model took the message for an action. */
  isAction?: boolean;
};

export type Question = {
  skill: string;
  /** The skill's name. */
  title: string;
  /** The arguments so far. */
  args: JsonObject;
  input: string;
  text: string;
  /** The message that began it, and how that was routed. */
  request: string;
  tier: Tier;
  /** The request asked for more than this skill does. */
  hasMore: boolean;
  /** The answers so far that did not fit. */
  misses: number;
};

/** How a question ended. `unfit`: it is asked again. */
export type Settlement = {
  question: Question;
  as: "answered" | "unfit" | "dropped";
  /** The arguments with the answer among them. */
  args?: JsonObject;
};

interface Records {
  route: Route;
  question: Question;
  settlement: Settlement;
}

export type Stored<Kind extends keyof Records> = { id: string; time: string; data: Records[Kind] };

const VERSION = 1;

export function record<Kind extends keyof Records>(
  agent: Agent,
  kind: Kind,
  data: Records[Kind],
  trace?: string,
): void {
  agent.timeline.append({ type: "custom", kind, data: { version: VERSION, ...data }, trace });
}

export function recordsOf<Kind extends keyof Records>(entries: readonly Entry[], kind: Kind): Stored<Kind>[] {
  return entries.filter((entry) => isRecord(entry, kind)) as unknown as Stored<Kind>[];
}

/** The question that nothing has settled yet. A rewind takes it back, since `entries` is one branch. */
export function openQuestionOf(entries: readonly Entry[]): Stored<"question"> | undefined {
  const at = entries.findLastIndex((entry) => isRecord(entry, "question") || isRecord(entry, "settlement"));
  const [open] = at < 0 ? [] : recordsOf(entries.slice(at, at + 1), "question");
  // One that came from inside another skill or a workflow went to that caller, and the user never saw it as a question.
  const isShown = (entry: Entry): boolean => entry.type === "answer" && entry.text.endsWith(open?.data.text ?? "");
  return open && entries.slice(at).some(isShown) ? open : undefined;
}

/** The running turn's latest prompt, and what has happened since. Empty outside such a turn. */
export function sincePrompt(entries: readonly Entry[]): Entry[] {
  const start = entries.findLastIndex(({ type }) => type === "prompt" || type === "turn_end");
  return entries[start]?.type === "prompt" ? entries.slice(start) : [];
}

function isRecord(entry: Entry, kind: keyof Records): boolean {
  return entry.type === "custom" && entry.kind === kind && entry.data.version === VERSION;
}
