import type { JsonObject, Tool, ToolCall, ToolSpec } from "@haru/agent-core";
import * as z from "zod";

export function specOf(tool: Tool): ToolSpec {
  if (tool.schema) return { name: tool.name, description: tool.description, inputSchema: tool.schema };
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

  const lenient = tool.input.safeParse(mended(call.input, parsed.error.issues));
  if (lenient.success) return lenient.data;
  const problems = lenient.error.issues.map((issue) => `${issue.path.join(".") || "input"}: ${issue.message}`);
  throw new Error(`Invalid arguments for ${tool.name}. ${problems.join("; ")}`);
}

/** Many models write null for a field that they mean to leave out, and small ones quote numbers and booleans. */
function mended(input: JsonObject, issues: z.ZodError["issues"]): JsonObject {
  const copy = { ...input };
  for (const { path } of issues) {
    const field = String(path[0]);
    const value = copy[field];
    if (value === null) delete copy[field];
    else if (typeof value === "string" && /^(true|false|0|[1-9]\d*)$/.test(value)) copy[field] = JSON.parse(value);
  }
  return copy;
}
