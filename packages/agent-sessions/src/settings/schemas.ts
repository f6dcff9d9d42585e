import { EFFORTS, LONGEST_TIMER_MS, PROTOCOLS } from "@haru/agent-core";
import * as z from "zod";
import { hooksSchema } from "../hooks/schema.ts";
import { PERMISSION_MODES } from "../permissions/modes.ts";
import { ruleProblem } from "../permissions/rule.ts";

const tokens = z.int().positive();
const dollars = z.number().nonnegative();
const milliseconds = z.int().max(LONGEST_TIMER_MS);

// A misspelt key inside one of haru's own objects is an error, since the default would take its place unnoticed.
const price = z.strictObject({
  input: dollars,
  output: dollars,
  cacheRead: dollars.optional(),
  cacheWrite: dollars.optional(),
  longPrompt: z.strictObject({ above: tokens, input: dollars, output: dollars }).optional(),
});

const provider = z
  .strictObject({
    protocol: z.enum(PROTOCOLS),
    baseUrl: z.string(),
    apiKeyEnv: z.string().regex(/^[A-Za-z_]\w*$/, "expected the name of an environment variable, not the key itself"),
  })
  .partial();

const model = z.strictObject({ contextWindow: tokens, maxOutput: tokens, images: z.boolean(), price }).partial();

function keyedBy<T extends z.ZodType>(key: RegExp, expected: string, value: T): z.ZodRecord<z.ZodString, T> {
  return z.record(z.string().regex(key), value, {
    error: (issue) => (issue.code === "invalid_key" ? `expected ${expected}` : undefined),
  });
}

const share = z.number().positive().max(1);

const context = z
  .strictObject({
    reserveShare: share,
    toolShare: share,
    warnAt: share,
    compactAt: share,
    keepRounds: z.int().nonnegative(),
    summaryShare: share,
    roundShare: share,
  })
  .partial();

const rule = z.string().superRefine((text, check) => {
  const problem = ruleProblem(text);
  if (problem) check.addIssue(problem);
});

const permissions = z
  .looseObject({
    // A bad allow rule grants nothing, so it is only warned of.
    allow: z.array(z.unknown().meta({ type: "string" })).describe("Rules for calls that run without asking."),
    ask: z.array(rule).describe("Rules for calls that always ask."),
    deny: z.array(rule).describe("Rules for calls that never run."),
    defaultMode: z.enum([...PERMISSION_MODES, "auto", "manual"]),
    additionalDirectories: z.array(z.string()).describe("More working directories."),
    disableBypassPermissionsMode: z.literal("disable"),
  })
  .partial();

const variable = z.union([z.string().refine((text) => !text.includes("\0"), "holds a NUL"), z.number(), z.boolean()]);

const shared = {
  hooks: hooksSchema(rule),
  disableAllHooks: z.boolean().describe("Turns off every hook but the managed ones."),
  env: keyedBy(/^[^=\s]+$/, "the name of a variable", variable).describe("Variables for commands and hooks."),
  claudeMdExcludes: z.array(z.string()).describe("Globs of instruction files to leave out."),
};

const statusLine = z.looseObject({
  type: z.literal("command"),
  command: z.string().regex(/\S/, "expected a command"),
  padding: z.int().nonnegative().optional(),
  refreshInterval: z.number().min(1).optional().describe("Seconds."),
});

const named = z.record(z.string(), z.any());

/** In Claude Code's files too, where a value that does not fit is only skipped. */
export const optionalSchemas = {
  statusLine: statusLine.describe("A command whose output replaces the status line."),
  theme: z.enum(["auto", "dark", "light"]),
  tui: z.enum(["fullscreen", "inline"]),
  language: z.string().regex(/^[\p{L}][\p{L}\p{N} _()-]{0,39}$/u, "expected a language, such as ko or English"),
  agent: z.string().describe("The agent that the main conversation runs as."),
  skillOverrides: z.record(z.string(), z.enum(["on", "name-only", "user-invocable-only", "off"])),
  disableSkillShellExecution: z.boolean(),
  enabledPlugins: named.describe("true or false, by name@marketplace."),
  extraKnownMarketplaces: named,
  pluginConfigs: named,
};

export const settingsSchema = z
  .looseObject({
    model: z.string().describe("provider/id, a bare id, or the role sonnet, opus or haiku."),
    effortLevel: z.enum(EFFORTS),
    permissions,
    ...shared,
    ...optionalSchemas,
    enterKey: z.enum(["send", "newline"]).describe("With newline, Alt+Enter sends."),
    mouse: z.boolean().describe("False leaves the mouse to the terminal."),
    notifications: z.enum(["auto", "bell", "off"]),
    memory: z
      .strictObject({
        enabled: z.boolean(),
        inRepositories: z.boolean().describe("Lets the profile and the diary into git repositories."),
        embeddingModel: z
          .string()
          .regex(/^[^/\s]+\/./, "expected provider/id")
          .describe("Turns semantic search on."),
      })
      .partial(),
    searxngUrl: z.url({ protocol: /^https?$/ }).describe("A SearXNG server for WebSearch."),
    connections: z.record(z.string(), named).describe("What haru connect set up. Not read from a project."),
    dailyBudgetUsd: z.number().min(0).describe("The most that schedules may spend in a day."),
    additionalMarketplaces: named.describe("Another name for extraKnownMarketplaces."),
    mcpServers: named.describe("MCP servers by name."),
    disabledMcpServers: z.array(z.string()).describe("MCP servers that never start. Not read from a project."),
    disabledMcpjsonServers: z.array(z.string()).describe("Servers in .mcp.json that never start."),
    maxTurns: z.int().positive().describe("Rounds for one prompt."),
    maxBudgetUsd: z.number().positive().describe("A cap on spending, in US dollars."),
    context: context.describe("When and how the conversation is compacted."),
    providers: keyedBy(/^[a-z\d][a-z\d_.-]*$/, "a name in lower case, without spaces or slashes", provider),
    models: keyedBy(/^[a-z\d][a-z\d_.-]*\/./, "a name of the form provider/id", model),
    firstEventTimeoutMs: milliseconds.positive(),
    idleTimeoutMs: milliseconds.positive(),
    maxAttempts: z.int().positive(),
    retryDelayMs: milliseconds.nonnegative(),
  })
  .partial();

/** Claude Code's files change with Claude Code, so only what guards the user has to be right. */
export const claudeSettingsSchema = z
  .looseObject({
    ...shared,
    permissions: permissions.extend({ defaultMode: z.unknown(), disableBypassPermissionsMode: z.unknown() }).partial(),
    allowManagedHooksOnly: z.boolean(),
    allowManagedPermissionRulesOnly: z.boolean(),
  })
  .partial();

export const serversSchema = z.looseObject({});

const version = z.literal(1, "this haru reads only version 1");

export const credentialsSchema = z.looseObject({ version, keys: z.record(z.string(), z.string()) });

export const ledgerSchema = z.looseObject({ version, digests: z.record(z.string(), z.array(z.string())) });
