import type { AgentEvent, Content } from "@haru/agent-core";
import { describeTurnEnd } from "./describe.ts";
import { EventQueue } from "./event-queue.ts";
import { InteractiveSession } from "./interactive-session.ts";
import type { CreateOptions, TurnResult } from "./session-types.ts";

export interface QueryOptions extends CreateOptions {
  prompt: string | Content[];
}

export interface QueryResult extends TurnResult {
  /** For `resume`. */
  sessionId: string;
}

/** Await it for the result, loop over it for the events, or both. Leaving the loop early stops the turn. */
export type Query = Promise<QueryResult> & AsyncIterable<AgentEvent>;

/** The turn did not complete, so its text is no answer. */
export class QueryError extends Error {
  override readonly name = "QueryError";
  readonly result: QueryResult;

  constructor(result: QueryResult) {
    super(describeTurnEnd(result.end));
    this.result = result;
  }
}

/** Runs one prompt in a session of its own, which is closed by the time that the query settles. */
export function query({ prompt, signal, ...options }: QueryOptions): Query {
  const leaving = new AbortController();
  const stop = signal ? AbortSignal.any([signal, leaving.signal]) : leaving.signal;
  const events = new EventQueue();
  let isWatched = false;

  async function run(): Promise<QueryResult> {
    const session = await InteractiveSession.create(options);
    try {
      session.subscribe((event) => {
        if (isWatched || !isLiveOutput(event)) events.push(event);
      });
      const result = { ...(await session.send(prompt, { signal: stop })), sessionId: session.id };
      if (result.end.reason !== "completed") throw new QueryError(result);
      return result;
    } finally {
      await session.close();
    }
  }
  const result = run().finally(() => events.end());

  async function* watch(): AsyncGenerator<AgentEvent> {
    if (isWatched) throw new Error("A query's events can be read only once.");
    isWatched = true;
    const settled = result.catch(() => {});
    try {
      yield* events;
      await result;
    } finally {
      leaving.abort();
      await settled;
    }
  }
  return Object.assign(result, { [Symbol.asyncIterator]: watch });
}

/** It has no limit, so it is not kept for a loop that may never come. */
function isLiveOutput(event: AgentEvent): boolean {
  return event.type === "subagent" ? isLiveOutput(event.event) : event.type === "tool_output";
}
