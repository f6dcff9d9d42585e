import { type Tool, textBlock } from "@haru/agent-core";
import * as z from "zod";
import type { PermissionMode } from "../permissions/modes.ts";

/** Offered in every mode, since the list of tools cannot change with the mode. */
export function exitPlanModeTool(mode: () => PermissionMode, leave: () => void): Tool<{ plan: string }> {
  return {
    name: "ExitPlanMode",
    description: "Only in plan mode: ask the user to approve your plan.",
    input: z.object({ plan: z.string().min(1).describe("Markdown") }),
    tier: "write",
    needsApproval: "approving the plan ends plan mode",
    subject: () => "plan",
    paths: async () => [],
    async preview({ plan }) {
      if (mode() !== "plan") throw new Error("Plan mode is off, so there is nothing to approve. Go ahead.");
      return { type: "plan", text: plan };
    },
    async run() {
      // The user may have picked another mode along with the approval.
      if (mode() === "plan") leave();
      return {
        content: [textBlock("The user approved the plan. Carry it out.")],
        details: { type: "summary", text: "Approved" },
      };
    },
  };
}
