import type { PermissionMode } from "../permissions/modes.ts";
import type { Entry } from "../timeline/entries.ts";
import type { ContextSource } from "./conversation.ts";

interface State {
  current(): string;
  /** What the model takes the state to be until it is told. */
  assumed?(entries: readonly Entry[]): string | undefined;
  describe(value: string): string;
}

/** Tells the model of a state whenever it differs from what the conversation last said. */
export function stateSource(topic: string, { current, assumed, describe }: State): ContextSource {
  return {
    topic,
    poll(entries) {
      const last = entries.findLast((entry) => entry.type === "context" && entry.topic === topic);
      const known = last?.type === "context" ? last.keys?.[0] : assumed?.(entries);
      const value = current();
      return value === known ? undefined : { text: describe(value), keys: [value], pinned: true };
    },
  };
}

/** `zone` is the session's `TZ`, which need not be the process's. */
export function dateSource(zone?: string): ContextSource {
  return stateSource("date", { current: () => todayIn(zone), describe: (date) => `Today is ${date}.` });
}

function todayIn(timeZone: string | undefined): string {
  try {
    // Only then Intl, whose first use would slow every start.
    if (timeZone) return new Date(new Date().toLocaleDateString("en-US", { timeZone })).toDateString();
  } catch {
    // `TZ` may also hold a path or a POSIX rule.
  }
  return new Date().toDateString();
}

export function planModeSource(mode: () => PermissionMode, isSubagent = false): ContextSource {
  const next = isSubagent ? "report what you found" : "put your plan to the user with ExitPlanMode";
  return stateSource("mode", {
    current: () => (mode() === "plan" ? "plan" : "work"),
    assumed: () => "work",
    describe: (value) =>
      value === "plan"
        ? `Plan mode is on. Change nothing: read, then ${next}.`
        : "Plan mode is off. You may make changes.",
  });
}

export function languageSource(language: () => string | undefined): ContextSource {
  const usual = "the language that the user writes in";
  return stateSource("language", {
    current: () => language() ?? usual,
    assumed: () => usual,
    describe: (name) => `Reply in ${name}.`,
  });
}

/** For a session that is resumed in another folder, since the system prompt cannot change. */
export function folderSource(cwd: string): ContextSource {
  return stateSource("folder", {
    current: () => cwd,
    assumed: ([header]) => (header?.type === "session" ? (header.firstCwd ?? header.cwd) : cwd),
    describe: (folder) => `The working directory is now ${folder}.`,
  });
}

export const interruptionSource: ContextSource = {
  topic: "interruption",
  poll(entries, isNewTurn) {
    const last = isNewTurn ? entries.findLast((entry) => entry.type === "turn_end") : undefined;
    if (last?.end.reason !== "interrupted") return undefined;
    return "The user interrupted your last turn. Do not take it up again unless asked.";
  },
};
