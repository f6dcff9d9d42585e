import type { Receipt } from "@haru/agent-core";
import { openTurnOf, owedReceiptsOf } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";

/** Records a receipt, and shows it. */
export function issueReceipt(agent: Agent, receipt: Receipt): void {
  agent.timeline.append({ type: "receipt", receipt });
  agent.emit({ type: "receipt", receipt });
}

/** Records the receipt that a call gets if its turn, or the process, ends before it is issued another. */
export function pledgeReceipt(agent: Agent, receipt: Receipt & { callId: string }): void {
  agent.timeline.append({ type: "pending", receipt });
}

export function issueOwedReceipts(agent: Agent): void {
  for (const receipt of owedReceiptsOf(openTurnOf(agent.timeline.entries))) issueReceipt(agent, receipt);
}

/** Records and shows what a program says in the model's place. The model is not told. */
export function issueAnswer(agent: Agent, text: string, callId?: string): void {
  agent.timeline.append({ type: "answer", text, callId });
  agent.emit({ type: "answer", text, callId });
}
