import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "@haru/agent-core";
import { startModelServer } from "./model-server/server.ts";
import type { ModelServer, Script } from "./model-server/types.ts";
import { HARU } from "./run-haru.ts";
import { createScratch, type Files, type Scratch } from "./scratch.ts";
import { type FakeTelegram, startTelegram } from "./telegram/server.ts";

export interface RunningServe {
  child: ChildProcess;
  log(): string;
  logged(text: string): Promise<void>;
  /** Gives the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** A home, a model and a Telegram for the built executable. Disposing of it fails if either saw a violation. */
export interface ServeWorld extends AsyncDisposable {
  scratch: Scratch;
  haruHome: string;
  model: ModelServer;
  telegram: FakeTelegram;
  env: Record<string, string>;
  start(env?: Record<string, string>): Promise<RunningServe>;
  /** Sends a message, and gives the text of the next from haru that matches. */
  say(text: string, expected?: string | RegExp): Promise<string>;
  /** Each saved session, newest first. */
  timelines(): JsonObject[][];
}

export async function createServeWorld(script: Script = [], files: Files = {}): Promise<ServeWorld> {
  const scratch = createScratch({ "~/.haru/settings.json": '{"model": "anthropic/claude-sonnet-5-6"}', ...files });
  const [model, telegram] = await Promise.all([startModelServer(script), startTelegram()]);
  const haruHome = scratch.path("~/.haru");
  const env = { ...model.env, ...telegram.env };
  const started: RunningServe[] = [];
  return {
    ...{ scratch, haruHome, model, telegram, env },
    async start(given = env) {
      const running = watched(spawn(HARU, ["serve"], { cwd: scratch.project, env: { ...scratch.env, ...given } }));
      started.push(running);
      await running.logged("started");
      return running;
    },
    async say(text, expected) {
      telegram.say(text);
      return (await telegram.next(expected)).text;
    },
    timelines: () => timelinesIn(join(haruHome, "sessions")),
    async [Symbol.asyncDispose]() {
      await Promise.all(started.map(({ stop }) => stop("SIGKILL")));
      await Promise.all([model[Symbol.asyncDispose](), telegram[Symbol.asyncDispose]()]);
      scratch[Symbol.dispose]();
      const violations = [...model.violations, ...telegram.violations];
      if (violations.length > 0) throw new Error(violations.join("\n"));
    },
  };
}

function timelinesIn(folder: string): JsonObject[][] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (file) => file.isFile() && file.name.endsWith(".jsonl"),
  );
  return files
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)
    .map((path) =>
      readFileSync(path, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    );
}

function watched(child: ChildProcess): RunningServe {
  let log = "";
  const closed = once(child, "close");
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      log += text;
      child.emit("logged");
    });
  }
  return {
    child,
    log: () => log,
    async logged(text) {
      while (!log.includes(text)) {
        const hasEnded = await Promise.race([once(child, "logged").then(() => false), closed.then(() => true)]);
        if (hasEnded && !log.includes(text)) throw new Error(`haru serve ended, having said:\n${log}`);
      }
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await closed;
      return child.exitCode;
    },
  };
}
