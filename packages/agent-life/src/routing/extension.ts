import type { Extension } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { openQuestionOf, recordsOf } from "./records.ts";

export function createRouting(life: Life): Extension {
  return {
    async intercept(message, agent, signal) {
      return (await import("./route.ts")).route(life, agent, message, signal);
    },

    async turnEnded({ entries }, agent) {
      if (recordsOf(entries, "route").some(({ data }) => data.isAction)) {
        await (await import("./nothing-done.ts")).sayIfNothingRan(life, agent, entries);
      }
      // A slash command is not intercepted, so the question that it passed over is still open.
      const open = openQuestionOf(agent.timeline.entries);
      if (open && !entries.some(({ id }) => id === open.id) && entries.some(({ type }) => type === "prompt")) {
        (await import("./drop.ts")).drop(life, agent, open.data, "dropped");
      }
    },
  };
}
