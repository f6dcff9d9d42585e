import { readFile } from "node:fs/promises";
import { chatFolder, type LifeOptions, life } from "@haru/agent-life";
import { ConfigError, decodeText, messageOf, type SessionOptions } from "@haru/agent-sdk";
import type { Flags } from "./flags.ts";

export async function sessionOptions(flags: Flags, channel: "terminal" | "script"): Promise<SessionOptions> {
  return {
    cwd: process.cwd(),
    env: process.env,
    model: flags.model,
    effort: flags.effort,
    maxRounds: flags.maxTurns,
    maxBudgetUsd: flags.maxBudgetUsd,
    systemPrompt: await promptOf(flags.systemPrompt, flags.systemPromptFile),
    appendSystemPrompt: await promptOf(flags.appendSystemPrompt, flags.appendSystemPromptFile),
    permissionMode: flags.permissionMode,
    builtInTools: flags.tools?.includes("default") ? undefined : flags.tools,
    allowedTools: flags.allowedTools,
    disallowedTools: [...(flags.disallowedTools ?? []), ...(flags.disableSlashCommands ? ["Skill"] : [])],
    addDirs: flags.addDir,
    trust: flags.trust,
    continue: flags.continue,
    resume: flags.resume === true ? undefined : flags.resume,
    fork: flags.forkSession,
    name: flags.name,
    sessionId: flags.sessionId,
    persist: flags.sessionPersistence,
    settings: flags.settings,
    settingSources: flags.settingSources,
    agent: flags.agent,
    agents: flags.agents,
    pluginDirs: flags.pluginDir,
    mcpConfig: flags.mcpConfig,
    strictMcpConfig: flags.strictMcpConfig,
    slashCommands: !flags.disableSlashCommands,
    bare: flags.bare,
    channel,
    offeredFolders: [chatFolder(process.env)],
    extensions: extensionsFor(flags, { channel }),
  };
}

export function extensionsFor(flags: Flags, options: Omit<LifeOptions, "memory">): SessionOptions["extensions"] {
  // Without memory, a script does the same whenever it runs.
  return flags.bare || flags.demo ? [] : [life({ ...options, memory: flags.memory ?? options.channel === "terminal" })];
}

/** Claude Code's SDKs send an empty prompt when they were given none. */
async function promptOf(text: string | undefined, file: string | undefined): Promise<string | undefined> {
  try {
    const prompt = file === undefined ? text : await decodeText(await readFile(file));
    return prompt?.trim() ? prompt : undefined;
  } catch (error) {
    throw new ConfigError(`The system prompt in ${file} cannot be read: ${messageOf(error)}`);
  }
}
