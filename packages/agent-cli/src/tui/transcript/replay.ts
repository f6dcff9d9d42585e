import { join, relative } from "node:path";
import { callsOf, type Entry, entriesOf, type ToolCall, textOf } from "@haru/agent-sdk";
import { printable } from "../../terminal-text.ts";
import { countOf } from "../lines.ts";
import { EMPTY_TRANSCRIPT, type Item, reduceTranscript, type TranscriptAction } from "./transcript.ts";

const SHOWN_MESSAGES = 20;
const SUBJECT_FIELDS = ["command", "file_path", "pattern", "task_id", "query"];

/** The recent part of a stored conversation, drawn as it was when it ran. */
export function replay(entries: readonly Entry[], cwd: string): Item[] {
  const messages = entries.filter(({ type }) => type === "prompt" || type === "reply");
  const hidden = Math.max(0, messages.length - SHOWN_MESSAGES);
  const first = messages[hidden];
  if (!first) return [];
  const recent = entries.slice(entries.lastIndexOf(first));
  const calls = new Map(entriesOf(recent, "reply").flatMap(({ message }) => callsOf(message).map((c) => [c.id, c])));
  const { items } = recent
    .flatMap((entry) => actionsOf(entry, calls, cwd))
    .reduce((state, action) => reduceTranscript(state, action, 0), EMPTY_TRANSCRIPT);
  const note: Item = { type: "notice", tone: "muted", text: `… ${countOf(hidden, "earlier message")} not shown` };
  return hidden > 0 ? [note, ...items] : items;
}

/** Oldest first. */
export function promptsOf(entries: readonly Entry[]): string[] {
  return entriesOf(entries, "prompt")
    .map(({ message }) => printable(textOf(message)))
    .filter((text, index, all) => text.trim() && text !== all[index - 1]);
}

function actionsOf(entry: Entry, calls: Map<string, ToolCall>, cwd: string): TranscriptAction[] {
  switch (entry.type) {
    case "prompt":
      return [{ type: "add", item: { type: "prompt", text: printable(textOf(entry.message)) } }];
    case "reply":
    case "turn_end":
      return [entry];
    case "result": {
      const call = calls.get(entry.message.callId);
      return call ? [{ type: "tool_end", call, subject: subjectOf(call, cwd), result: entry }] : [];
    }
    default:
      return [];
  }
}

/** The timeline holds a call's input, and the tool that could name its subject may no longer exist. */
function subjectOf({ input }: ToolCall, cwd: string): string {
  const { file_path: path } = input;
  if (typeof path === "string" && path.startsWith(join(cwd, "/"))) return relative(cwd, path);
  return SUBJECT_FIELDS.map((field) => input[field]).find((value) => typeof value === "string") ?? "";
}
