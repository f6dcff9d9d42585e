import { APIError, BaseAnthropic } from "@anthropic-ai/sdk";
import { LONGEST_TIMER_MS } from "../../model/timers.ts";
import { failureFromBody } from "../failure.ts";
import { type Exchange, PLACEHOLDER_KEY } from "../protocol.ts";

export async function* send({ baseUrl, path, body, signal, fetch }: Exchange): AsyncGenerator<unknown> {
  // Whatever is left unstated here, the SDK takes from the environment.
  const client = new BaseAnthropic({
    baseURL: baseUrl,
    apiKey: PLACEHOLDER_KEY,
    webhookKey: null,
    openTelemetry: false,
    logLevel: "off",
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    streamIdleTimeout: null,
    fetch,
  });
  try {
    // `beta.messages.create` would print to the console for a deprecated model, whatever the log level.
    yield* await client.post<AsyncIterable<unknown>>(path, { body, signal, stream: true });
  } catch (error) {
    throw error instanceof APIError && error.error ? failureFromBody(error.error) : error;
  }
}
