import {
  type ApprovalRequest,
  type AssistantMessage,
  type CommandResult,
  type Content,
  describeSummary,
  describeTurnEnd,
  isOwnCall,
  type OutputBlock,
  printable,
  type Question,
  type Receipt,
  type ToolCall,
  type ToolResult,
  type TurnEnd,
  type TurnSummary,
  textOf,
} from "@haru/agent-sdk";

export interface ToolItem {
  type: "tool";
  call: ToolCall;
  subject: string;
  result: ToolResult;
  /** The approval request directly above, which the result continues. */
  proposal?: ApprovalRequest;
  /** It is the `!` command that the prompt directly above shows. */
  isTyped?: boolean;
  /** The receipt or the answer directly below says how it went. */
  isReported?: boolean;
}

/** Something finished, which never changes again. */
export type Item =
  | { type: "welcome"; cwd: string; name?: string; home?: string }
  | { type: "prompt"; text: string; images?: number }
  | { type: "reply" | "reasoning" | "divider" | "summary" | "answer"; text: string }
  | { type: "receipt"; receipt: Receipt }
  | { type: "output"; text: string; blocks?: OutputBlock[] }
  | { type: "notice"; tone: "muted" | "warning" | "bad"; text: string }
  /** Replaced by a copy with the `result`, which differs only in its bullet. */
  | { type: "proposal"; request: ApprovalRequest; result?: ToolResult }
  | { type: "question"; question: Question }
  | ToolItem;

export interface ReplyParts {
  reasoning: string;
  text: string;
}

export function promptItem(content: Content[] | string): Item {
  if (typeof content === "string") return { type: "prompt", text: printable(content) };
  const images = content.filter(({ type }) => type === "image").length;
  return { type: "prompt", text: printable(textOf({ content })), ...(images > 0 && { images }) };
}

export function partsOf(message: AssistantMessage): ReplyParts {
  const reasoning = message.content.flatMap((block) => (block.type === "reasoning" ? [block.text] : []));
  return { reasoning: printable(reasoning.join("\n\n")), text: printable(textOf(message)) };
}

export function replyItems({ reasoning, text }: ReplyParts): Item[] {
  const items = [{ type: "reasoning", text: reasoning } as const, { type: "reply", text } as const];
  return items.filter((item) => item.text.trim());
}

/** How a call joins the item above it. */
export function linkTo(above: Item | undefined, call: ToolCall): Pick<ToolItem, "proposal" | "isTyped"> {
  if (above?.type === "proposal" && above.request.call.id === call.id) return { proposal: above.request };
  const isTyped = above?.type === "prompt" && above.text.startsWith("!") && isOwn(call) && call.name === "Bash";
  return isTyped ? { isTyped } : {};
}

/** Whether the user made the call, with a `!`, a mention or a skill, and not the model. */
export function isOwn(call: ToolCall): boolean {
  return isOwnCall(call.id);
}

/** Adds a receipt or an answer, in place. It stands for the result of its call, if that is the item above. */
export function addReport(
  items: Item[],
  report: { type: "receipt"; receipt: Receipt } | { type: "answer"; text: string; callId?: string },
): Item[] {
  const above = items.at(-1);
  const { callId } = report.type === "receipt" ? report.receipt : report;
  if (above?.type === "tool" && above.call.id === callId) items[items.length - 1] = { ...above, isReported: true };
  items.push(
    report.type === "receipt"
      ? { type: "receipt", receipt: report.receipt }
      : { type: "answer", text: printable(report.text) },
  );
  return items;
}

export function endItems(end: TurnEnd): Item[] {
  const text = describeTurnEnd(end);
  const byUser = end.reason === "interrupted" || end.reason === "declined";
  return text ? [{ type: "notice", tone: byUser ? "muted" : "bad", text: printable(text) }] : [];
}

export function summaryItems(summary: TurnSummary): Item[] {
  const text = describeSummary(summary);
  return text ? [{ type: "summary", text: printable(text) }] : [];
}

export function outputItems({ text, blocks }: CommandResult): Item[] {
  return text.trim() ? [{ type: "output", text: printable(text), blocks }] : [];
}
