import { messageOf, type TurnEnd, textBlock, textOf } from "@haru/agent-core";
import { promptEntry } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import { invoke } from "./invoke.ts";

/** Runs a command that the user typed. It is a prompt of its own, so it can be undone, but no model is asked. */
export async function runShellTurn(
  agent: Agent,
  command: string,
  signal: AbortSignal,
  channel?: string,
): Promise<TurnEnd> {
  const { timeline, conversation } = agent;
  timeline.append(promptEntry([textBlock(`!${command}`)], channel));
  // Said first: were haru killed now, the model would take the command for a request.
  conversation.tell("shell", {
    text: "The user ran that command themselves. It needs no answer. Do not run it again.",
  });
  const end = await invoke(agent, { name: "Bash", input: { command }, approval: "given" }, signal).then(
    (result): TurnEnd => {
      const output = textOf(agent.compactor.admit(result).message);
      conversation.tell("shell", { text: `Output:\n${output}` });
      return { reason: signal.aborted ? "interrupted" : "completed" };
    },
    (error: unknown): TurnEnd =>
      signal.aborted ? { reason: "interrupted" } : { reason: "crashed", message: messageOf(error) },
  );
  timeline.append({ type: "turn_end", end });
  agent.emit({ type: "turn_end", end });
  return end;
}
