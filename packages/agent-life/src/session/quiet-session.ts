import {
  type Agent,
  type AgentEvent,
  type Approver,
  type Asker,
  ConfigError,
  InteractiveSession,
  type Model,
  type ModelEvent,
  type SessionOptions,
} from "@haru/agent-sdk";
import type { Life, Place } from "../context.ts";
import { lifePerHost } from "../life.ts";
import { createProgramSkills } from "./extension.ts";

export interface QuietOptions {
  ask?: Asker;
  approve?: Approver;
  listener?(event: AgentEvent): void;
  /** Stops the work. */
  signal?: AbortSignal;
}

/** A session for a subcommand. It has the user's rules and hooks, saves nothing, and opens even with no model set up. */
export async function withQuietSession<T>(
  { cwd, env }: Pick<Place, "cwd" | "env">,
  work: (life: Life, agent: Agent, signal: AbortSignal) => Promise<T>,
  { ask, approve, listener, signal = new AbortController().signal }: QuietOptions = {},
): Promise<T> {
  const lifeIn = lifePerHost({ memory: false, channel: "script" });
  const session = await openEvenWithoutModel({
    cwd,
    env,
    ask,
    approve,
    persist: false,
    strictMcpConfig: true,
    extensions: [(host) => createProgramSkills(lifeIn(host))],
  });
  try {
    const { host } = session;
    if (listener) session.subscribe(listener);
    await host.agent.lifecycle.beforeTurn(signal);
    return await work(lifeIn(host), host.agent, signal);
  } finally {
    await session.close();
  }
}

/** With no model set up, only a request to one fails. */
export function openEvenWithoutModel(options: SessionOptions): Promise<InteractiveSession> {
  // An error that is not about the model comes again.
  return InteractiveSession.create(options).catch((error: unknown) => {
    if (error instanceof ConfigError)
      return InteractiveSession.create({ ...options, model: absentModel(error.message) });
    throw error;
  });
}

export function absentModel(message: string): Model {
  return {
    info: { provider: "none", id: "none", contextWindow: 100_000, maxOutput: 8000, images: false },
    async *stream(): AsyncIterable<ModelEvent> {
      yield { type: "error", error: { kind: "auth", message } };
    },
  };
}
