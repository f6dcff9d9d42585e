import { type AgentEvent, printable, type ToolCall, tailOf } from "@haru/agent-sdk";
import { addReport, endItems, type Item, linkTo, partsOf, promptItem, type ReplyParts, replyItems } from "./items.ts";

export interface AgentProgress {
  /** The calls that it has finished. */
  calls: number;
  /** The latest call, its own or a deeper subagent's. */
  current?: { call: ToolCall; subject: string };
  /** What holds it up, until it goes on. */
  delay?: string;
}

export interface RunningTool {
  call: ToolCall;
  subject: string;
  startedAt: number;
  /** The end of its output, as it came. */
  output: string;
  /** Set once the subagent that it started has been heard from. */
  agent?: AgentProgress & { type: string };
}

export interface Transcript {
  /** The same array for as long as nothing is added. */
  items: Item[];
  /** The reply being streamed. `settled` says that its beginning has already moved to `items`. */
  stream: ReplyParts & { settled: boolean; isDraft?: boolean };
  running: RunningTool[];
  retry?: { event: Extract<AgentEvent, { type: "retry" }>; at: number };
  /** What a slow command is doing. */
  progress?: string;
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
      return add(state, [action.item]);
    case "delivered":
      return add(state, [promptItem(action.content)]);
    case "text_delta": {
      const text = stream.text + printable(action.text);
      return { ...state, retry: undefined, stream: { ...stream, text, ...(action.isDraft && { isDraft: true }) } };
    }
    case "receipt":
    case "answer":
      return { ...state, items: addReport([...state.items], action) };
    case "reasoning_delta": {
      const reasoning = stream.reasoning + printable(action.text);
      return { ...state, retry: undefined, stream: { ...stream, reasoning } };
    }
    case "settle": {
      // A draft stays where it can still be taken back.
      if (stream.isDraft || !stream.text.startsWith(action.text)) return state;
      const rest = { reasoning: "", text: stream.text.slice(action.text.length), settled: true };
      return { ...add(state, replyItems({ reasoning: stream.reasoning, text: action.text })), stream: rest };
    }
    case "retry": {
      const text = "The reply above broke off and was discarded.";
      const noted = stream.settled ? add(state, [{ type: "notice", tone: "warning", text }]) : state;
      return { ...noted, stream: NO_STREAM, retry: { event: action, at: now } };
    }
    case "notice":
      return add(state, [{ type: "notice", tone: "warning", text: printable(action.text) }]);
    case "progress":
      return { ...state, progress: action.text };
    case "reply": {
      if (!stream.settled) return endStream(state, partsOf(action.message));
      if (!action.message.isWithheld) return endStream(state, stream);
      const text = "The reply above is withdrawn. Only the receipt says what was done.";
      return endStream(add(state, [{ type: "notice", tone: "warning", text }]), NO_STREAM);
    }
    case "tool_start": {
      const { call, subject } = action;
      return { ...state, running: [...running, { call, subject, startedAt: now, output: "" }] };
    }
    case "tool_output":
      return update(state, action.callId, ({ output }) => ({ output: tailOf(output + action.text, OUTPUT_KEPT) }));
    case "subagent":
      return update(state, action.callId, ({ agent = { calls: 0 } }) => ({
        agent: { ...follow(agent, action.event), type: action.agent.type },
      }));
    case "tool_end": {
      const { call, subject, result } = action;
      const link = linkTo(state.items.at(-1), call);
      const items = state.items.concat({ type: "tool", call, subject, result, ...link });
      if (link.proposal) items[items.length - 2] = { type: "proposal", request: link.proposal, result };
      return { ...state, items, running: running.filter((tool) => tool.call.id !== call.id) };
    }
    case "turn_end":
      return { ...add(endStream(state, stream), endItems(action.end)), running: [], progress: undefined };
    default:
      return state;
  }
}

function add(state: Transcript, items: Item[]): Transcript {
  return items.length > 0 ? { ...state, items: state.items.concat(items) } : state;
}

function update(state: Transcript, callId: string, change: (tool: RunningTool) => Partial<RunningTool>): Transcript {
  const running = state.running.map((tool) => (tool.call.id === callId ? { ...tool, ...change(tool) } : tool));
  return { ...state, running };
}

function follow(progress: AgentProgress, event: AgentEvent): AgentProgress {
  switch (event.type) {
    case "tool_start":
      return { ...progress, current: { call: event.call, subject: event.subject } };
    case "tool_end":
      return { ...progress, calls: progress.calls + 1 };
    case "retry":
      return { ...progress, delay: `Trying again: ${event.error.message}` };
    case "notice":
      return { ...progress, delay: event.text };
    case "reply":
      return { ...progress, delay: undefined };
    case "subagent":
      return { ...follow(progress, event.event), calls: progress.calls };
    default:
      return progress;
  }
}

function endStream(state: Transcript, parts: ReplyParts): Transcript {
  return { ...add(state, replyItems(parts)), stream: NO_STREAM, retry: undefined };
}
