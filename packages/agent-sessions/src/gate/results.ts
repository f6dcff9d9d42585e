import {
  type Content,
  capText,
  messageOf,
  type ToolCall,
  type ToolOutput,
  type ToolResult,
  textBlock,
} from "@haru/agent-core";
import { reminder } from "../context/reminder.ts";

export function failure(error: unknown): ToolOutput {
  const outsideText = error instanceof Error && "outsideText" in error && error.outsideText === true;
  return { content: [textBlock(messageOf(error))], isError: true, ...(outsideText && { outsideText }) };
}

/** The output as it is stored: within the cap, well formed, and never blank. */
export async function capped(call: ToolCall, output: ToolOutput, outputDir: string): Promise<ToolResult> {
  const content: Content[] = [];
  for (const block of output.content) {
    if (block.type === "image") content.push(block);
    else if (block.text.trim()) content.push(textBlock(await capText(block.text.toWellFormed(), outputDir)));
  }
  if (content.length === 0) content.push(textBlock("(no output)"));
  const { isError = false, details, outsideText } = output;
  return { message: { role: "tool", callId: call.id, name: call.name, content, isError }, details, outsideText };
}

export function withNotes(result: ToolResult, notes: string[]): ToolResult {
  return { ...result, message: { ...result.message, content: [...result.message.content, ...notes.map(reminder)] } };
}
