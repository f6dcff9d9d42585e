import { modelName } from "@haru/agent-core";
import type { CommandContext } from "./command.ts";

/** Gives the model's full name. */
export async function switchModel(name: string, { agent, host }: CommandContext): Promise<string> {
  await agent.models.switchTo(name);
  const model = modelName(agent.models.current.info);
  // A session that nobody has spoken in leaves no file.
  if (agent.timeline.all.length > 0) agent.timeline.append({ type: "model", model });
  host.emit({ type: "changed" });
  return model;
}
