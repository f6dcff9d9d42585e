import type { ModelProgress } from "../model/model.ts";
import { messageOf } from "../model/text.ts";
import { LONGEST_TIMER_MS } from "../model/timers.ts";
import { Failure } from "./failure.ts";
import { post } from "./post.ts";
import type { Exchange, Reply, ReplyReader, Transport } from "./protocol.ts";

/** Usage or an error can follow a finish reason, but a server that then leaves the stream open is not waited for. */
const CLOSING_GRACE_MS = 5_000;

export interface Attempt {
  transport: Transport;
  request: Omit<Exchange, "signal" | "fetch">;
  headers: Record<string, string>;
  reader: ReplyReader;
  firstEventTimeoutMs: number;
  idleTimeoutMs: number;
}

/** Sends a request once. Yields its progress, and returns the whole reply or why there is none. */
export async function* runAttempt(
  { transport, request, headers, reader, firstEventTimeoutMs, idleTimeoutMs }: Attempt,
  cancel: AbortSignal,
): AsyncGenerator<ModelProgress, Reply | Failure> {
  // Each SDK wraps, rewords or swallows errors in its own way, so the true cause travels as the abort reason.
  const controller = new AbortController();
  const signal = AbortSignal.any([cancel, controller.signal]);
  let timer: ReturnType<typeof setTimeout> | undefined;

  const expectEventWithin = (limitMs: number, complaint: string): void => {
    const giveUp = (): void => controller.abort(new Failure("timeout", `${complaint} ${limitMs / 1000} s`));
    timer = setTimeout(giveUp, Math.min(limitMs, LONGEST_TIMER_MS));
  };
  // The SDK's own headers are left out: they can come from the environment.
  const fetch: Exchange["fetch"] = (url, init) =>
    post(String(url), { body: init?.body, headers, signal }).catch((failure: unknown) => {
      controller.abort(failure);
      throw failure;
    });

  let thrown: unknown;
  try {
    expectEventWithin(firstEventTimeoutMs, "no reply began within");
    for await (const event of transport({ ...request, signal, fetch })) {
      if (signal.aborted) break;
      const progress = reader.read(event);
      if (progress === "keep-alive") continue;
      clearTimeout(timer);
      yield* progress;
      const limitMs = reader.isComplete ? Math.min(idleTimeoutMs, CLOSING_GRACE_MS) : idleTimeoutMs;
      expectEventWithin(limitMs, "the reply stalled for");
    }
  } catch (error) {
    thrown = error;
  } finally {
    clearTimeout(timer);
    thrown = signal.aborted ? signal.reason : thrown;
    controller.abort();
  }
  return conclude(reader, thrown);
}

function conclude(reader: ReplyReader, thrown: unknown): Reply | Failure {
  const wasLeftOpen = reader.isComplete && thrown instanceof Failure && thrown.kind === "timeout";
  if (thrown !== undefined && !wasLeftOpen) return asFailure(thrown);
  if (!reader.isComplete) return new Failure("network", "the stream ended before the reply did");
  try {
    return reader.finish();
  } catch (error) {
    return asFailure(error);
  }
}

function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const isDropped = error instanceof Error && /socket|terminated/i.test(error.message);
  return new Failure("network", isDropped ? "the connection was dropped" : messageOf(error));
}
