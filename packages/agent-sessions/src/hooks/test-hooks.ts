import { type Model, type ToolCall, textBlock, type Workspace } from "@haru/agent-core";
import type { Entry } from "../timeline/entries.ts";
import { Timeline } from "../timeline/timeline.ts";
import { createHooks } from "./hooks.ts";
import type { ConfiguredHook, HookEvent, HookOutcome, HooksOptions } from "./types.ts";

export const CALL: ToolCall = { type: "tool_call", id: "c1", name: "Bash", input: { command: "rm x" } };
export const PRE: HookEvent = { name: "PreToolUse", call: CALL };

interface Scratch extends Disposable {
  project: string;
  env: Record<string, string>;
  workspace: Workspace;
}

export interface Rig extends AsyncDisposable {
  scratch: Scratch;
  options: HooksOptions;
  warnings: string[];
  say(text: string): Entry;
  run(event: HookEvent, signal?: AbortSignal): Promise<HookOutcome>;
  close(): Promise<void>;
}

/** A string stands for a command. */
export function on(event: string, handler: string | ConfiguredHook["handler"], matcher?: string): ConfiguredHook {
  const written = typeof handler === "string" ? { command: handler } : handler;
  return { event, matcher, handler: { type: "command", ...written }, source: "test" };
}

export function printing(json: unknown): string {
  return `printf %s '${JSON.stringify(json)}'`;
}

/** Hooks at work in `scratch`, which goes when the rig does. */
export function rigIn(scratch: Scratch, configured: ConfiguredHook[], more: Partial<HooksOptions> = {}): Rig {
  const warnings: string[] = [];
  const options: HooksOptions = {
    hooks: configured,
    cwd: scratch.project,
    env: { ...scratch.env },
    timeline: new Timeline("s1", scratch.project, { save: () => {} }),
    outputDir: scratch.workspace.outputDir,
    mode: () => "default",
    directory: () => scratch.project,
    model: (): Promise<Model> => Promise.reject(new Error("no model")),
    matches: async (rule) => rule === "Bash(rm *)",
    warn: (text) => warnings.push(text),
    ...more,
  };
  const hooks = createHooks(options);
  return {
    scratch,
    options,
    warnings,
    say: (text) =>
      options.timeline.append({
        type: "prompt",
        message: { role: "user", source: "user", content: [textBlock(text)] },
      }),
    run: (event, signal = new AbortController().signal) => hooks.run(event, signal),
    close: hooks.close,
    async [Symbol.asyncDispose]() {
      await hooks.close();
      scratch[Symbol.dispose]();
    },
  };
}
