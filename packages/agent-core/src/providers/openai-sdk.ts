import { APIError, OpenAI } from "openai";
import { LONGEST_TIMER_MS } from "../model/timers.ts";
import { failureFromBody } from "./failure.ts";
import { type Exchange, PLACEHOLDER_KEY } from "./protocol.ts";

/** Streams through OpenAI's SDK, which serves both Responses and Chat Completions. */
export async function* streamWithOpenAi(
  { baseUrl, fetch }: Exchange,
  open: (client: OpenAI) => Promise<AsyncIterable<unknown>>,
): AsyncGenerator<unknown> {
  // Whatever is left unstated here, the SDK takes from the environment.
  const client = new OpenAI({
    baseURL: baseUrl,
    apiKey: PLACEHOLDER_KEY,
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    logLevel: "off",
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    fetch,
  });
  try {
    yield* await open(client);
  } catch (error) {
    throw error instanceof APIError && error.error ? failureFromBody(error.error) : error;
  }
}
