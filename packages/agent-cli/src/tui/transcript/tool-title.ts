import { printable, type ToolCall } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { clip } from "../lines.ts";
import type { Canvas } from "../theme.ts";

export type Title = [name: string, subject: string];

interface Titled {
  call: ToolCall;
  subject: string;
}

/** `mcp__github__create_issue` reads as `github › create_issue`. */
export function toolName(name: string): string {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/s.exec(name) ?? [];
  return server ? `${server} › ${tool}` : name;
}

/** The tool and what it acts on, unstyled. A subagent goes by its type. */
export function titleOf({ call, subject }: Titled, agentType?: string): Title {
  const { description } = call.input;
  const about = agentType && typeof description === "string" ? description : subject;
  return [
    printable(agentType ?? toolName(call.name)),
    printable(call.name.startsWith("mcp__") ? argumentsOf(call) : about),
  ];
}

/** Plainer than the JSON that an approval shows. */
function argumentsOf({ input }: ToolCall): string {
  const pairs = Object.entries(input);
  return pairs
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");
}

export function titleView([name, subject]: Title, { width, theme }: Canvas): string {
  const head = clip(name, subject ? Math.floor((2 * width) / 3) : width);
  return `${theme.strong(head)} ${clip(subject, width - stringWidth(head) - 1)}`.trimEnd();
}
