import type { Json, JsonObject } from "@haru/agent-core";
import * as z from "zod";

const text = z.string().nullish();
const input = z.record(z.string(), z.custom<Json>()).nullish();

const outputSchema = z.object({
  continue: z.boolean().nullish(),
  stopReason: text,
  systemMessage: text,
  decision: z.enum(["approve", "block", "allow", "deny"]).nullish(),
  reason: text,
  hookSpecificOutput: z
    .object({
      additionalContext: text,
      permissionDecision: z.enum(["allow", "ask", "defer", "deny"]).nullish(),
      permissionDecisionReason: text,
      updatedInput: input,
      updatedToolOutput: z.custom<Json>().optional(),
      updatedMCPToolOutput: z.custom<Json>().optional(),
      decision: z
        .object({
          behavior: z.enum(["allow", "deny"]),
          updatedInput: input,
          message: text,
          interrupt: z.boolean().nullish(),
        })
        .nullish(),
    })
    .nullish(),
});

export type HookJson = z.infer<typeof outputSchema>;

/** What a handler printed: an answer, plain text, or an answer that cannot be understood. */
export interface Output {
  json?: HookJson;
  plain?: string;
  defect?: string;
}

export function readOutput(stdout: string): Output {
  const plain = stdout.trim();
  const value = objectIn(plain);
  if (!value) {
    // A decision with a stray quote, or after a line of chatter, must not pass for silence.
    const meantToDecide = /"(permissionDecision|decision)"\s*:/.test(plain);
    return { plain, defect: meantToDecide ? "printed a decision that is not valid JSON" : undefined };
  }
  if ("permissionDecision" in value) return { defect: "printed permissionDecision outside hookSpecificOutput" };
  const { data, error } = outputSchema.safeParse(value);
  return data ? { json: data } : { defect: `printed a bad ${error.issues[0]?.path.join(".")}` };
}

function objectIn(printed: string): JsonObject | undefined {
  if (!printed.startsWith("{")) return undefined;
  try {
    return JSON.parse(printed, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  } catch {
    return undefined;
  }
}
