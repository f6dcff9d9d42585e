import type { Agent, JsonObject } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Program } from "../programs/types.ts";

/**
 * Fills in the required inputs that `args` lacks. Call it before approval is asked for. `waiting` is the question
 * that the caller shows and ends the turn with; the next message answers it. Throws where nobody can be asked.
 */
export async function completeArguments(
  _life: Life,
  agent: Agent,
  { manifest }: Program,
  args: JsonObject,
  signal: AbortSignal,
): Promise<{ args: JsonObject } | { waiting: string }> {
  signal.throwIfAborted();
  const { required } = manifest.inputSchema;
  const missing = (Array.isArray(required) ? required : []).find((name) => args[String(name)] === undefined);
  if (missing === undefined) return { args };
  agent.timeline.append({ type: "custom", kind: "question", data: { skill: manifest.id, args, input: missing } });
  return { waiting: `${manifest.name} needs ${missing}. What is it?` };
}
