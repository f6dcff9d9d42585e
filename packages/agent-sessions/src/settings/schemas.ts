import { EFFORTS, PROTOCOLS } from "@haru/agent-core";
import * as z from "zod";

const tokens = z.int().positive();
const dollars = z.number().nonnegative();
// A longer timer would fire at once.
const milliseconds = z.int().max(2 ** 31 - 1);

const price = z.looseObject({
  input: dollars,
  output: dollars,
  cacheRead: dollars.optional(),
  cacheWrite: dollars.optional(),
  longPrompt: z.looseObject({ above: tokens, input: dollars, output: dollars }).optional(),
});

const provider = z
  .looseObject({
    protocol: z.enum(PROTOCOLS),
    baseUrl: z.string(),
    apiKeyEnv: z.string().regex(/^[A-Za-z_]\w*$/, "expected the name of an environment variable, not the key itself"),
  })
  .partial();

const model = z.looseObject({ contextWindow: tokens, maxOutput: tokens, images: z.boolean(), price }).partial();

function keyedBy<T extends z.ZodType>(key: RegExp, expected: string, value: T): z.ZodRecord<z.ZodString, T> {
  return z.record(z.string().regex(key), value, {
    error: (issue) => (issue.code === "invalid_key" ? `expected ${expected}` : undefined),
  });
}

export const settingsSchema = z
  .looseObject({
    model: z.string(),
    effortLevel: z.enum(EFFORTS),
    claudeMdExcludes: z.array(z.string()),
    providers: keyedBy(/^[a-z\d][a-z\d_.-]*$/, "a name in lower case, without spaces or slashes", provider),
    models: keyedBy(/^[a-z\d][a-z\d_.-]*\/./, "a name of the form provider/id", model),
    firstEventTimeoutMs: milliseconds.positive(),
    idleTimeoutMs: milliseconds.positive(),
    maxAttempts: z.int().positive(),
    retryDelayMs: milliseconds.nonnegative(),
  })
  .partial();

export const credentialsSchema = z.looseObject({
  version: z.literal(1, "this haru reads only version 1"),
  keys: z.record(z.string(), z.string()),
});
