import type { Receipt } from "@haru/agent-core";
import type { Agent } from "./agent.ts";

/** Records a receipt, and shows it. */
export function issueReceipt(agent: Agent, receipt: Receipt): void {
  agent.timeline.append({ type: "receipt", receipt });
  agent.emit({ type: "receipt", receipt });
}
