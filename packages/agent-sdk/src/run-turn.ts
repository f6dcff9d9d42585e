import { type AgentEvent, type Approver, messageOf, type Ports, runTurn, type TurnEnd } from "@haru/agent-core";
import { openTurnOf, type Prompt } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import { describeRetry } from "./describe.ts";
import type { Host } from "./host.ts";
import { issueOwedReceipts } from "./receipt.ts";

const denyAll: Approver = async () => ({ allow: false });

/** Runs the loop on an agent's parts, from one prompt to the end of its turn. */
export async function runAgentTurn(
  agent: Agent,
  prompt: Prompt,
  signal: AbortSignal,
  observers?: Pick<Host, "extensions" | "warn">,
): Promise<TurnEnd> {
  const { models, conversation, gate, budget, timeline } = agent;
  conversation.beginTurn(prompt);
  const ports: Ports = {
    // A skill can choose another model in the middle of a turn.
    get model() {
      return models.current;
    },
    context: conversation,
    tools: gate,
    approve: agent.approve ?? denyAll,
    memory: {
      async turnFinished(end: TurnEnd) {
        for (const undo of agent.afterTurn.splice(0).reverse()) undo();
        issueOwedReceipts(agent);
        for (const extension of observers?.extensions ?? []) {
          try {
            await extension.turnEnded?.({ entries: openTurnOf(timeline.entries), end }, agent);
          } catch (error) {
            observers?.warn(messageOf(error));
          }
        }
        budget.announce();
        timeline.append({ type: "turn_end", end });
      },
    },
    // A turn that needs no further request is not cut short by a limit.
    limit: () => (conversation.isConcluded && conversation.queue.length === 0 ? undefined : budget.check()),
    emit(event: AgentEvent) {
      if (event.type === "retry") timeline.append({ type: "note", topic: "retry", text: describeRetry(event) });
      agent.emit(event);
    },
  };
  return runTurn(ports, signal);
}
