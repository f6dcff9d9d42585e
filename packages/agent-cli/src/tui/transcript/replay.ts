import { join, relative } from "node:path";
import {
  callsOf,
  describeCompaction,
  type Entry,
  isJsonObject,
  printable,
  remoteChannel,
  summarizeTurn,
  type ToolCall,
} from "@haru/agent-sdk";
import { addReport, endItems, type Item, linkTo, partsOf, promptItem, replyItems, summaryItems } from "./items.ts";

const SUBJECT_FIELDS = ["command", "pattern", "file_path", "url", "task_id", "query", "description", "id"];

/** A stored conversation, as it was shown when it ran. Nothing is laid out here. */
export function replay(entries: readonly Entry[], cwd: string): Item[] {
  const items: Item[] = [];
  const calls = new Map<string, ToolCall>();
  let turnStart = 0;
  for (const [index, entry] of entries.entries()) {
    switch (entry.type) {
      case "prompt":
        if (remoteChannel(entry))
          items.push({ type: "notice", tone: "muted", text: `Sent from ${printable(entry.channel ?? "")}:` });
        items.push(promptItem(entry.message.content));
        break;
      case "reply":
        for (const call of callsOf(entry.message)) calls.set(call.id, meant(call));
        items.push(...replyItems(partsOf(entry.message)));
        break;
      case "result": {
        const call = calls.get(entry.message.callId);
        if (call) items.push({ type: "tool", call, subject: subjectOf(call, cwd), result: entry });
        break;
      }
      case "invocation": {
        const { call, subject } = entry;
        items.push({ type: "tool", call, subject, result: entry, ...linkTo(items.at(-1), call) });
        break;
      }
      case "receipt":
      case "answer":
        addReport(items, entry);
        break;
      case "compaction":
        items.push({ type: "notice", tone: "warning", text: describeCompaction(entry) });
        // What was spent on a command belongs to no turn.
        if (entry.trigger === "manual") turnStart = index + 1;
        break;
      case "rewind":
        if (entry.changes.length > 0 && !entry.leftId) {
          items.push({ type: "notice", tone: "muted", text: "Files were restored here, by /undo, /redo or /rewind." });
        }
        // They are not the next turn's work.
        turnStart = index + 1;
        break;
      case "turn_end": {
        const turn = entries.slice(turnStart, index);
        items.push(...endItems(entry.end));
        if (turn.some(({ type }) => type === "reply")) items.push(...summaryItems(summarizeTurn(turn, cwd)));
        turnStart = index + 1;
        break;
      }
    }
  }
  return items;
}

/** A tool that the model found by searching is called through another, and is shown by its own name. */
function meant(call: ToolCall): ToolCall {
  const { name, input } = call.input;
  if (call.name !== "CallTool" || typeof name !== "string") return call;
  return { ...call, name, input: isJsonObject(input) ? input : {} };
}

/** The timeline holds a call's input, and the tool that could name its subject may no longer exist. */
function subjectOf({ input }: ToolCall, cwd: string): string {
  const { file_path: path, questions, skill, args } = input;
  if (Array.isArray(questions)) return questions.map((asked) => (isJsonObject(asked) ? asked.question : "")).join(" ");
  if (typeof skill === "string") return args ? `${skill} ${args}` : skill;
  if (typeof path === "string" && path.startsWith(join(cwd, "/"))) return relative(cwd, path);
  return SUBJECT_FIELDS.map((field) => input[field]).find((value) => typeof value === "string") ?? "";
}
