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
    reserveShare: share.describe("The share of the window that is kept free for the reply."),
    toolShare: share.describe("The share of the window that tool schemas may take before haru warns."),
    warnAt: share.describe("The share of the budget at which the meter warns."),
    compactAt: share.describe("The share of the budget at which haru compacts."),
    keepRounds: z.int().nonnegative().describe("The latest rounds that a compaction leaves whole."),
    summaryShare: share.describe("The size that a summary aims for, as a share of what it replaces."),
    roundShare: share.describe("The share of the window that one round's results may take."),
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
    defaultMode: z
      .enum([...PERMISSION_MODES, "auto", "manual"])
      .describe("The mode that haru starts in. auto means acceptEdits, and manual means default."),
    additionalDirectories: z.array(z.string()).describe("More working directories."),
    disableBypassPermissionsMode: z.literal("disable").describe("In any file, forbids the mode bypassPermissions."),
  })
  .partial();

const variable = z.union([z.string().refine((text) => !text.includes("\0"), "holds a NUL"), z.number(), z.boolean()]);

const shared = {
  hooks: hooksSchema(rule).describe("What runs at each event."),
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
  theme: z.enum(["auto", "dark", "light"]).describe("Colours for a dark or a light background."),
  tui: z.enum(["fullscreen", "inline"]).describe("The whole screen, or the terminal's own scrollback."),
  language: z
    .string()
    .regex(/^[\p{L}][\p{L}\p{N} _()-]{0,39}$/u, "expected a language, such as ko or English")
    .describe("The language of replies and of the interface."),
  agent: z.string().describe("The agent that the main conversation runs as."),
  skillOverrides: z
    .record(z.string(), z.enum(["on", "name-only", "user-invocable-only", "off"]))
    .describe("How far each skill is offered."),
  disableSkillShellExecution: z.boolean().describe("Keeps skills' inline commands from running."),
  enabledPlugins: named.describe("Whether each plugin is on, by name@marketplace."),
  extraKnownMarketplaces: named.describe("Marketplaces by name."),
  pluginConfigs: named.describe("Each plugin's options. Not read from a project."),
};

export const settingsSchema = z
  .looseObject({
    version: z.literal(1).describe("The file's format. Without it, it is 1."),
    model: z.string().describe("provider/id, a bare id, or the role sonnet, opus or haiku."),
    effortLevel: z.enum(EFFORTS).describe("How hard the model thinks."),
    permissions,
    ...shared,
    ...optionalSchemas,
    enterKey: z.enum(["send", "newline"]).describe("With newline, Alt+Enter sends."),
    mouse: z.boolean().describe("False leaves the mouse to the terminal."),
    notifications: z.enum(["auto", "bell", "off"]).describe("How haru calls you."),
    memory: z
      .strictObject({
        enabled: z.boolean().describe("False turns memory off."),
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
    context,
    providers: keyedBy(/^[a-z\d][a-z\d_.-]*$/, "a name in lower case, without spaces or slashes", provider).describe(
      "Your own providers, or changes to built-in ones. Not read from a project.",
    ),
    models: keyedBy(/^[a-z\d][a-z\d_.-]*\/./, "a name of the form provider/id", model).describe(
      "The limits and prices of models, by provider/id.",
    ),
    firstEventTimeoutMs: milliseconds.positive().describe("The wait for a reply to begin."),
    idleTimeoutMs: milliseconds.positive().describe("The wait between a reply's events."),
    maxAttempts: z.int().positive().describe("Tries for one request to the model."),
    retryDelayMs: milliseconds.nonnegative().describe("The first delay between tries, which then doubles."),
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
