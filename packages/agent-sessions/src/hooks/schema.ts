import type { JsonObject } from "@haru/agent-core";
import * as z from "zod";
import { compileMatcher, EVENTS, UNMATCHED_EVENTS } from "./events.ts";
import type { WrittenHandler } from "./handler.ts";

export interface HookGroup {
  matcher?: string;
  hooks: WrittenHandler[];
}

const filled = z.string().regex(/\S/, "expected some text");

const fields = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;

const matcher = z.string().refine((text) => {
  try {
    return Boolean(compileMatcher(text));
  } catch {
    return false;
  }
}, "expected names such as Edit|Write, or a regular expression");

/** The `hooks` setting. What stands under other events is not checked, since it never runs. */
export function hooksSchema(rule: z.ZodType<string>): z.ZodType<Record<string, unknown>> {
  const common = {
    timeout: z.number().nonnegative().optional().describe("Seconds."),
    if: rule.optional().describe("A permission rule that the call must match."),
    onFailure: z.string().optional().describe('"block" turns a failure into a block.'),
    once: z.boolean().optional().describe("Takes the hook out once it has passed."),
  };
  const handler: z.ZodType<WrittenHandler> = z
    .discriminatedUnion("type", [
      z.looseObject({
        type: z.literal("command"),
        command: filled,
        args: z.array(z.string()).optional().describe("Runs the command with these arguments, without a shell."),
        shell: z.string().optional(),
        async: z.boolean().optional(),
        asyncRewake: z.boolean().optional(),
        ...common,
      }),
      z.looseObject({
        type: z.literal("http"),
        url: z.string().regex(/^https?:\/\/\S/, "expected an http or https URL"),
        headers: z.record(z.string(), z.string()).optional(),
        allowedEnvVars: z.array(z.string()).optional(),
        ...common,
      }),
      z.looseObject({
        type: z.literal("prompt"),
        prompt: filled,
        model: z.string().optional(),
        continueOnBlock: z.boolean().optional(),
        ...common,
      }),
      z.looseObject({ type: z.literal("agent"), prompt: filled, model: z.string().optional(), ...common }),
      z.looseObject({ type: z.literal("mcp_tool"), server: filled, tool: filled, input: fields.optional(), ...common }),
    ])
    .meta({ id: "hookHandler" });

  const groups = (pattern: z.ZodType<string>): z.ZodType<HookGroup[] | undefined> =>
    z.array(z.looseObject({ matcher: pattern.optional(), hooks: z.array(handler) })).optional();
  const [matched, unmatched] = [groups(matcher), groups(z.string())];
  return z.looseObject(
    Object.fromEntries(EVENTS.map((event) => [event, UNMATCHED_EVENTS.includes(event) ? unmatched : matched])),
  );
}
