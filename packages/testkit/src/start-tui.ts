import { startModelServer } from "./model-server/server.ts";
import type { ModelServer, Script } from "./model-server/types.ts";
import { createScratch, type Files, type Scratch } from "./scratch.ts";
import { startTerminal, type TerminalOptions, type TestTerminal } from "./terminal.ts";

export interface TuiOptions extends TerminalOptions {
  files?: Files;
  /** They follow a `--model` that the script answers for. */
  args?: string[];
  /** The user's own, in `~/.haru/settings.json`. */
  settings?: object;
}

/** Declare it with `await using`, which ends all three. */
export interface TestTui extends AsyncDisposable {
  terminal: TestTerminal;
  scratch: Scratch;
  server: ModelServer;
  /** Resolves with the screen once it shows this, and no turn is running. */
  idleAfter(expected: string | RegExp): Promise<string>;
}

/** Starts haru's interface in a scratch project, against a scripted server. Resolves at its first frame. */
export async function startTui(script: Script, options: TuiOptions = {}): Promise<TestTui> {
  const { files, args = [], settings, env } = options;
  const scratch = createScratch({ ...files, ...(settings && { "~/.haru/settings.json": JSON.stringify(settings) }) });
  const server = await startModelServer(script);
  const terminal = startTerminal(scratch, ["--model", "anthropic/claude-sonnet-5-6", ...args], {
    ...options,
    env: { ...server.env, ...env },
  });
  const end = async (): Promise<void> => {
    await terminal[Symbol.asyncDispose]();
    await server[Symbol.asyncDispose]();
    scratch[Symbol.dispose]();
  };
  await terminal.waitFor("❯").catch(async (error: unknown) => {
    await end();
    throw error;
  });
  const idleAfter = (expected: string | RegExp): Promise<string> =>
    terminal.waitFor((screen) => {
      const isShown = typeof expected === "string" ? screen.includes(expected) : expected.test(screen);
      return isShown && !screen.includes("esc to stop");
    });
  return { terminal, scratch, server, idleAfter, [Symbol.asyncDispose]: end };
}
