import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { createFileTools, createShellTools, type Model } from "@haru/agent-core";
import {
  Conversation,
  chooseModel,
  dateSource,
  Gate,
  instructionSource,
  interruptionSource,
  loadSettings,
  locateHomes,
  type PermissionMode,
  planModeSource,
  secretVariables,
  sessionsFolder,
  specOf,
  systemPrompt,
  Timeline,
  TimelineFile,
} from "@haru/agent-sessions";
import type { SessionOptions } from "./session-types.ts";

const SYSTEM_DIR = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

/** What the parts need from the session that owns them. */
export interface Owner {
  mode(): PermissionMode;
  warn(text: string): void;
}

export interface SessionParts {
  cwd: string;
  model: Model;
  timeline: Timeline;
  conversation: Conversation;
  gate: Gate;
  close(): Promise<void>;
}

/** Reads the user's settings and wires up one session. Throws a `ConfigError` for what the user must fix. */
export async function assemble(options: SessionOptions, owner: Owner): Promise<SessionParts> {
  const { env } = options;
  const cwd = resolve(options.cwd);
  const homes = locateHomes(env);
  const { haruHome, userHome } = homes;
  const settings = await loadSettings(haruHome);
  const model =
    typeof options.model === "object"
      ? options.model
      : await chooseModel({ name: options.model, env, haruHome, settings });

  const id = randomUUID();
  const folder = sessionsFolder(haruHome, cwd);
  const file = new TimelineFile(join(folder, `${id}.jsonl`), owner.warn);
  const timeline = new Timeline(id, cwd, file);

  const outputDir = join(folder, id);
  const workspace = { root: cwd, userHome, env: without(env, secretVariables(settings)), outputDir };
  const shell = createShellTools(workspace);
  const tools = [...shell.tools, ...createFileTools(workspace)];

  const instructions = instructionSource(
    { cwd, ...homes, systemDir: SYSTEM_DIR, excludes: settings.claudeMdExcludes },
    owner.warn,
  );
  const conversation = new Conversation({
    timeline,
    prefix: () => ({ system: systemPrompt(cwd), tools: tools.map(specOf) }),
    sources: [instructions, dateSource, planModeSource(owner.mode), interruptionSource],
    effort: options.effort ?? settings.effortLevel,
  });
  const gate = new Gate({
    tools,
    timeline,
    places: { project: cwd, haruHome, outputDir },
    mode: owner.mode,
    canAsk: options.approve !== undefined,
    touched: instructions.touched,
  });

  const close = async (): Promise<void> => {
    await shell.close();
    file.close();
  };
  return { cwd, model, timeline, conversation, gate, close };
}

function without(env: SessionOptions["env"], names: string[]): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) if (value !== undefined && !names.includes(name)) kept[name] = value;
  return kept;
}
