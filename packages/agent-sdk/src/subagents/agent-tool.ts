import { type Tool, textBlock } from "@haru/agent-core";
import * as z from "zod";
import type { Agent } from "../agent.ts";
import { GENERAL_PURPOSE } from "./built-in.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Subagents } from "./types.ts";

interface Input {
  description?: string;
  prompt: string;
  subagent_type: string;
  model?: string;
}

/** Starting a subagent changes nothing by itself: each of its calls is judged when it is made. */
export function agentTool(parent: Agent, catalogue: Catalogue, run: Subagents["run"]): Tool<Input> {
  // Rules must judge the agent that would run, however the model spelled it.
  const type = z.string().overwrite((written) => catalogue.find(written)?.name ?? written);
  return {
    name: "Agent",
    description:
      "Give a task to a subagent, which sees only your prompt and reports back. Calls sent together run in parallel.",
    input: z.object({
      description: z.string().optional().describe("3-5 words"),
      prompt: z.string().trim().min(1),
      subagent_type: type.default(GENERAL_PURPOSE),
      model: z.enum(["sonnet", "opus", "haiku"]).optional(),
    }),
    tier: "read",
    subject: ({ subagent_type, description }) => (description ? `${subagent_type}: ${description}` : subagent_type),
    run({ prompt, subagent_type, model }, { signal, callId = "" }) {
      const content = [textBlock(prompt.toWellFormed())];
      return run({ type: subagent_type, prompt: () => ({ content }), model, callId }, parent, signal);
    },
  };
}

/** Whether a rule or a bound forbids `agent` to start one of this type. Gives the reason. */
export async function refusalOf(agent: Agent, type: string): Promise<string | undefined> {
  const action = {
    tool: { name: "Agent", tier: "read" as const },
    input: { subagent_type: type },
    subject: type,
    paths: [],
  };
  const circumstances = { mode: agent.mode(), shellDirectory: agent.cwd, hasOutsideText: false };
  const { verdict, reason } = await agent.permissions.judge(action, circumstances);
  return verdict === "deny" ? reason : undefined;
}
