import type { JsonObject, Tool, ToolCall, ToolSpec } from "@haru/agent-core";
import * as z from "zod";

export function specOf(tool: Tool): ToolSpec {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(tool.input, {
    io: "input",
    // zod spells out the limits of a safe integer, which would cost tokens in every request.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return { name: tool.name, description: tool.description, inputSchema: inputSchema as JsonObject };
}

/** Throws a message that tells the model what to correct. */
export function validInput(tool: Tool, call: ToolCall): unknown {
  if (call.defect) throw new Error(`Not run: ${call.defect}`);
  const parsed = tool.input.safeParse(call.input);
  if (parsed.success) return parsed.data;

  // Many models write null for an optional field that they mean to leave out.
  const lenient = tool.input.safeParse(
    Object.fromEntries(Object.entries(call.input).filter(([, value]) => value !== null)),
  );
  if (lenient.success) return lenient.data;
  const problems = lenient.error.issues.map((issue) => `${issue.path.join(".") || "input"}: ${issue.message}`);
  throw new Error(`Invalid arguments for ${tool.name}. ${problems.join("; ")}`);
}
