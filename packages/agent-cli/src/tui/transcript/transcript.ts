import {
  type AgentEvent,
  type ApprovalRequest,
  type AssistantMessage,
  describeTurnEnd,
  type Question,
  type ToolCall,
  type ToolResult,
  type TurnEnd,
  tailOf,
  textOf,
} from "@haru/agent-sdk";
import { printable } from "../../terminal-text.ts";

export interface ToolItem {
  type: "tool";
  call: ToolCall;
  subject: string;
  result: ToolResult;
  /** The approval request directly above, which the result continues. */
  proposal?: ApprovalRequest;
}

/** Something finished, which never changes again. Each `text` is safe to print. */
export type Item =
  | { type: "welcome"; cwd: string; name?: string }
  | { type: "prompt" | "reply" | "reasoning" | "output" | "divider"; text: string }
  | { type: "notice"; tone: "muted" | "warning" | "bad"; text: string }
  | { type: "proposal"; request: ApprovalRequest }
  | { type: "question"; question: Question }
  | ToolItem;

export interface RunningTool {
  call: ToolCall;
  subject: string;
  startedAt: number;
  /** The end of its output, as it came. */
  output: string;
}

export interface Transcript {
  items: Item[];
  /** The reply being streamed. `settled` says that its beginning has already moved to `items`. */
  stream: { reasoning: string; text: string; settled: boolean };
  running: RunningTool[];
  retry?: { event: Extract<AgentEvent, { type: "retry" }>; at: number };
}

export type TranscriptAction =
  | AgentEvent
  | { type: "add"; item: Item }
  /** Moves the beginning of the streamed text to the items, to make room. */
  | { type: "settle"; text: string };

const NO_STREAM = { reasoning: "", text: "", settled: false };
const OUTPUT_KEPT = 4_000;

export const EMPTY_TRANSCRIPT: Transcript = { items: [], stream: NO_STREAM, running: [] };

export function reduceTranscript(state: Transcript, action: TranscriptAction, now: number): Transcript {
  const { stream, running } = state;
  switch (action.type) {
    case "add":
      return add(state, action.item);
    case "text_delta":
      return { ...state, retry: undefined, stream: { ...stream, text: stream.text + printable(action.text) } };
    case "reasoning_delta": {
      const reasoning = stream.reasoning + printable(action.text);
      return { ...state, retry: undefined, stream: { ...stream, reasoning } };
    }
    case "settle": {
      if (!stream.text.startsWith(action.text)) return state;
      const rest = { reasoning: "", text: stream.text.slice(action.text.length), settled: true };
      return { ...addReply(state, stream.reasoning, action.text), stream: rest };
    }
    case "retry": {
      const text = "The reply above broke off and was discarded.";
      const noted = stream.settled ? add(state, { type: "notice", tone: "warning", text }) : state;
      return { ...noted, stream: NO_STREAM, retry: { event: action, at: now } };
    }
    case "notice":
      return add(state, { type: "notice", tone: "warning", text: printable(action.text) });
    case "reply":
      return endStream(state, stream.settled ? stream : partsOf(action.message));
    case "tool_start":
      return {
        ...state,
        running: [...running, { call: action.call, subject: action.subject, startedAt: now, output: "" }],
      };
    case "tool_output": {
      const append = (tool: RunningTool): RunningTool =>
        tool.call.id === action.callId ? { ...tool, output: tailOf(tool.output + action.text, OUTPUT_KEPT) } : tool;
      return { ...state, running: running.map(append) };
    }
    case "tool_end": {
      const { call, subject, result } = action;
      const item: Item = { type: "tool", call, subject, result, proposal: proposalAbove(state, call) };
      return { ...add(state, item), running: running.filter((tool) => tool.call.id !== call.id) };
    }
    case "turn_end":
      return { ...add(endStream(state, stream), ...noticeOf(action.end)), running: [] };
    default:
      return state;
  }
}

export function proposalAbove(state: Transcript, call: ToolCall): ApprovalRequest | undefined {
  const last = state.items.at(-1);
  return last?.type === "proposal" && last.request.call.id === call.id ? last.request : undefined;
}

function add(state: Transcript, ...items: Item[]): Transcript {
  return { ...state, items: [...state.items, ...items] };
}

function addReply(state: Transcript, reasoning: string, text: string): Transcript {
  const items = [{ type: "reasoning", text: reasoning } as const, { type: "reply", text } as const];
  return add(state, ...items.filter((item) => item.text.trim()));
}

function endStream(state: Transcript, parts: { reasoning: string; text: string }): Transcript {
  return { ...addReply(state, parts.reasoning, parts.text), stream: NO_STREAM, retry: undefined };
}

function partsOf(message: AssistantMessage): { reasoning: string; text: string } {
  const reasoning = message.content.flatMap((block) => (block.type === "reasoning" ? [block.text] : []));
  return { reasoning: printable(reasoning.join("\n\n")), text: printable(textOf(message)) };
}

function noticeOf(end: TurnEnd): Item[] {
  const text = describeTurnEnd(end);
  const byUser = end.reason === "interrupted" || end.reason === "declined";
  return text ? [{ type: "notice", tone: byUser ? "muted" : "bad", text: printable(text) }] : [];
}
