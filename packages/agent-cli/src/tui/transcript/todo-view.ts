import { printable, type Todo } from "@haru/agent-sdk";
import { clip, hang, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";

export function todoView({ content, status }: Todo, { width, theme, isExpanded }: Canvas): string[] {
  const lines = isExpanded ? wrap(printable(content), width - 2) : [clip(printable(content), width - 2)];
  if (status === "completed")
    return hang(
      theme.good("✓ "),
      lines.map((line) => theme.muted(line)),
    );
  if (status === "in_progress")
    return hang(
      theme.accent("▸ "),
      lines.map((line) => theme.strong(line)),
    );
  return hang(theme.muted("○ "), lines);
}

export function describeTodos(todos: Todo[], { say }: Canvas): string {
  return say(`${todos.filter(({ status }) => status === "completed").length} of ${todos.length} done`);
}
