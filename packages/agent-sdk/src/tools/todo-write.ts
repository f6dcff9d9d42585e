import { type Todo, type Tool, textBlock } from "@haru/agent-core";
import * as z from "zod";

export function todoWriteTool(): Tool<{ todos: Todo[] }> {
  const todo = z.object({
    content: z.string().min(1),
    status: z.enum(["pending", "in_progress", "completed"]),
    activeForm: z.string().optional(),
  });
  return {
    name: "TodoWrite",
    description: "For work of several steps: replace the to-do list that the user sees. Keep one in_progress.",
    input: z.object({ todos: z.array(todo) }),
    tier: "read",
    subject: ({ todos }) => progressOf(todos),
    async run({ todos }) {
      return { content: [textBlock(`Saved: ${progressOf(todos)}.`)], details: { type: "todos", todos } };
    },
  };
}

function progressOf(todos: Todo[]): string {
  return `${todos.filter(({ status }) => status === "completed").length} of ${todos.length} done`;
}
