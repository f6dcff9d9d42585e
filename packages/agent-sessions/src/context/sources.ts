import { textOf } from "@haru/agent-core";
import type { PermissionMode } from "../permissions/modes.ts";
import type { Entry } from "../timeline/entries.ts";
import { entriesOf } from "../timeline/views.ts";
import type { ContextSource } from "./conversation.ts";

function lastSaid(entries: readonly Entry[], topic: string): string {
  const entry = entriesOf(entries, "context").findLast((context) => context.topic === topic);
  return entry ? textOf(entry.message) : "";
}

export const dateSource: ContextSource = {
  topic: "date",
  poll(entries) {
    // Not Intl, whose first use would slow every start.
    const text = `Today is ${new Date().toDateString()}.`;
    return lastSaid(entries, "date").includes(text) ? undefined : text;
  },
};

const PLAN_ON = "Plan mode is on. Change nothing: read, then reply with a plan for the user to approve.";
const PLAN_OFF = "Plan mode is off. You may make changes.";

export function planModeSource(mode: () => PermissionMode): ContextSource {
  return {
    topic: "mode",
    poll(entries) {
      const planning = mode() === "plan";
      if (planning === lastSaid(entries, "mode").includes(PLAN_ON)) return undefined;
      return planning ? PLAN_ON : PLAN_OFF;
    },
  };
}

export const interruptionSource: ContextSource = {
  topic: "interruption",
  poll(entries) {
    const last = entries.findLast((entry) => entry.type !== "context");
    if (last?.type !== "turn_end" || last.end.reason !== "interrupted") return undefined;
    return "The user interrupted your last turn. Do not take it up again unless asked.";
  },
};
