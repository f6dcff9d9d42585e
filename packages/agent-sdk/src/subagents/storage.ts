import { join } from "node:path";
import type { AgentIdentity } from "@haru/agent-core";
import { type Entry, spentIn, Timeline, TimelineFile } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import { issueReceipt, pledgeReceipt } from "../receipt.ts";
import type { Seat } from "../wiring/seat.ts";

/** Opens a subagent's timeline, among its parent's output, so that it goes when the session does. */
export function openSubagentTimeline(
  parent: Agent,
  identity: AgentIdentity,
  warn: (text: string) => void,
): Seat["stored"] {
  const outputDir = join(parent.workspace.outputDir, "agents", identity.id);
  let file = parent.path === undefined ? undefined : new TimelineFile(`${outputDir}.jsonl`, warn);
  const save = (entry: Entry): void => {
    file?.save(entry);
    passOnSpending(entry, parent, identity);
    passOnReceipt(entry, parent, identity);
  };
  return {
    timeline: new Timeline(parent.timeline.sessionId, parent.cwd, { save }),
    path: file?.path,
    outputDir,
    close() {
      file?.close();
      // An async hook may still end, and be recorded.
      file = undefined;
    },
  };
}

/** The user gets these first-hand, and not by way of two models. */
function passOnReceipt(entry: Entry, parent: Agent, { id }: AgentIdentity): void {
  if (entry.type !== "receipt" && entry.type !== "pending") return;
  const { callId = "", replaces } = entry.receipt;
  const receipt = { ...entry.receipt, callId: `${id}/${callId}`, ...(replaces && { replaces: `${id}/${replaces}` }) };
  (entry.type === "receipt" ? issueReceipt : pledgeReceipt)(parent, receipt);
}

/** At once, so that the session's totals are right during the run and after a kill. */
function passOnSpending(entry: Entry, parent: Agent, { id, type }: AgentIdentity): void {
  const spent = spentIn(entry);
  if (!spent) return;
  const { model, usage } = spent;
  const passed = entry.type === "spend" && entry.agentId ? entry : { purpose: `${type} agent`, agentId: id };
  parent.timeline.append({ type: "spend", purpose: passed.purpose, model, usage, agentId: passed.agentId });
}
