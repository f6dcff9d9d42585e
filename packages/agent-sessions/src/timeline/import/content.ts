import {
  type AssistantMessage,
  type Content,
  type DiffHunk,
  type Json,
  type JsonObject,
  loadImage,
  messageOf,
  objectOf,
  type Todo,
  type ToolCall,
  type ToolDetails,
  type ToolResult,
  textBlock,
  textOf,
} from "@haru/agent-core";
import { blocksOf, countOf, messageBlocksOf, stringOf } from "./records.ts";

export const OUTSIDE_TOOL: RegExp = /^(WebFetch|WebSearch|ReadMcpResource|mcp__)/;

/** Images are checked, since one that a provider refuses would spoil every later request. */
export async function contentOf(blocks: JsonObject[]): Promise<Content[]> {
  const content: Content[] = [];
  for (const { type, text, source, tool_name: toolName } of blocks) {
    if (type === "text" && stringOf(text).trim()) content.push(textBlock(stringOf(text)));
    if (type === "tool_reference") content.push(textBlock(stringOf(toolName)));
    if (type === "document") content.push(textBlock("[A document was left out of the import.]"));
    if (type !== "image") continue;
    const image = await loadImage(Buffer.from(stringOf(objectOf(source).data), "base64")).then(
      ({ block }) => block,
      (error: unknown) => textBlock(`[An image was left out of the import. ${messageOf(error)}]`),
    );
    content.push(image);
  }
  return content;
}

/** Joins the records of one API message. It has no `native` form, so no signature is ever sent again. */
export function replyOf(parts: JsonObject[]): AssistantMessage {
  const content = parts.flatMap(messageBlocksOf).flatMap((block): AssistantMessage["content"] => {
    if (block.type === "tool_use") {
      return [{ type: "tool_call", id: stringOf(block.id), name: stringOf(block.name), input: objectOf(block.input) }];
    }
    const text = stringOf(block.type === "thinking" ? block.thinking : block.type === "text" ? block.text : "");
    return text.trim() ? [{ type: block.type === "thinking" ? "reasoning" : "text", text }] : [];
  });
  const messages = parts.map(({ message }) => objectOf(message));
  // Every record repeats the usage so far.
  const most = (field: string): number =>
    messages.reduce((count, { usage }) => Math.max(count, countOf(objectOf(usage)[field])), 0);
  const { model, stop_reason: reason } = messages.at(-1) ?? {};
  const ending = reason === "max_tokens" || reason === "refusal" ? reason : "end";
  return {
    role: "assistant",
    content,
    model: `anthropic/${stringOf(model) || "unknown"}`,
    stop: content.some(({ type }) => type === "tool_call") ? "tool_calls" : ending,
    usage: {
      input: most("input_tokens"),
      cacheRead: most("cache_read_input_tokens"),
      cacheWrite: most("cache_creation_input_tokens"),
      output: most("output_tokens"),
      costUsd: 0,
    },
  };
}

/** `facts` is the record's `toolUseResult`. */
export async function resultOf(call: ToolCall, block: JsonObject, facts: Json | undefined): Promise<ToolResult> {
  const content = await contentOf(blocksOf(block.content));
  const isError = block.is_error === true;
  return {
    message: { role: "tool", callId: call.id, name: call.name, content, isError },
    details: detailsOf(call, textOf({ content }), isError, objectOf(facts)),
    ...(OUTSIDE_TOOL.test(call.name) && { outsideText: true }),
  };
}

function detailsOf(
  { name, input }: ToolCall,
  text: string,
  isError: boolean,
  facts: JsonObject,
): ToolDetails | undefined {
  if (name === "Bash") {
    const command = stringOf(input.command);
    const exitCode = /^(?:Error: )?Exit code (\d+)/.exec(text)?.[1];
    if (isError) return exitCode ? { type: "command", command, exitCode: Number(exitCode) } : undefined;
    // Claude Code also counts some other exit codes as success, and does not record which.
    const isUnknown = facts.backgroundTaskId || facts.interrupted || facts.returnCodeInterpretation;
    return isUnknown ? undefined : { type: "command", command, exitCode: 0 };
  }
  if (isError) return undefined;
  if (name === "TodoWrite") return { type: "todos", todos: blocksOf(input.todos).map(todoOf) };
  if (name === "ExitPlanMode" && typeof input.plan === "string") return { type: "plan", text: input.plan };
  if (!Array.isArray(facts.structuredPatch)) return undefined;
  const created = facts.type === "create";
  const hunks = created ? additionOf(stringOf(input.content)) : blocksOf(facts.structuredPatch).map(hunkOf);
  return { type: "diff", path: stringOf(facts.filePath ?? input.file_path), created, hunks };
}

function todoOf({ content, status }: JsonObject): Todo {
  return {
    content: stringOf(content),
    status: status === "completed" || status === "in_progress" ? status : "pending",
  };
}

function hunkOf({ oldStart, oldLines, newStart, newLines, lines }: JsonObject): DiffHunk {
  return {
    oldStart: countOf(oldStart),
    oldLines: countOf(oldLines),
    newStart: countOf(newStart),
    newLines: countOf(newLines),
    lines: (Array.isArray(lines) ? lines : []).map(stringOf).filter((line) => /^[ +-]/.test(line)),
  };
}

function additionOf(text: string): DiffHunk[] {
  const lines = text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => `+${line}`);
  return text ? [{ oldStart: 1, oldLines: 0, newStart: 1, newLines: lines.length, lines }] : [];
}
