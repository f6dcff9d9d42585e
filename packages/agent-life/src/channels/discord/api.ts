import {
  DiscordAPIError,
  HTTPError,
  RateLimitError,
  REST,
  type RESTOptions,
  type RequestMethod,
} from "@discordjs/rest";
import { objectOf, parseJson, unlessAborted } from "@haru/agent-sdk";
import { type Bot, tokenRefused } from "../bot.ts";
import { networkFailure } from "../network.ts";
import { pause } from "../outage.ts";
import { SendError } from "../types.ts";

/**
 * Tries again after a dropped connection, so every call must be safe to repeat. Throws only a `SendError`.
 * `route` may end in a query.
 */
export type Call = <Result>(
  method: `${RequestMethod}`,
  route: `/${string}`,
  body: object | undefined,
  signal: AbortSignal,
) => Promise<Result>;

const ANSWER_MS = 20_000;
const LONGEST_WAIT_MS = 60_000;
const MOST_ATTEMPTS = 4;
const RETRY_MS = 100;
const CANNOT_MESSAGE_USER = [50007, 50278];

export function discordApi({ token, apiRoot }: Bot): Call {
  const rest = new REST({
    api: apiRoot,
    makeRequest: fetchWithExactWait as unknown as RESTOptions["makeRequest"],
    // The library keeps the buckets. The waiting is done here, where it is bounded and can be stopped.
    rejectOnRateLimit: () => true,
    retries: 0,
    hashSweepInterval: 0,
    handlerSweepInterval: 0,
  }).setToken(token);
  let isTokenRefused = false;
  const limitedUntil = new Map<string, number>();

  return async <Result>(...[method, route, body, signal]: Parameters<Call>): Promise<Result> => {
    const [path, query] = route.split("?") as [`/${string}`, string?];
    const bucket = `${method} ${path}`;
    // An interaction's address holds a token of its own.
    const auth = !path.startsWith("/interactions/");
    const request = { method: method as RequestMethod, fullRoute: path, query: new URLSearchParams(query), body, auth };
    let failure: SendError = new SendError("unsent", "Discord asks the bot to slow down.");
    let mayHaveArrived = false;

    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      // Too many refused calls get the whole address blocked.
      if (isTokenRefused) throw new SendError("refused", tokenRefused("discord"), 401);
      const wait = (limitedUntil.get(bucket) ?? 0) - Date.now();
      if (wait > LONGEST_WAIT_MS) break;
      await pause(Math.max(wait, attempt * RETRY_MS), signal);
      limitedUntil.delete(bucket);
      if (signal.aborted) {
        failure = new SendError("unsent", "haru was stopped.");
        break;
      }
      try {
        // The library's own time limit ends with the headers.
        const limit = AbortSignal.any([signal, AbortSignal.timeout(ANSWER_MS)]);
        return (await unlessAborted(rest.request({ ...request, signal: limit }), limit)) as Result;
      } catch (error) {
        if (error instanceof RateLimitError) {
          limitedUntil.set(bucket, Date.now() + error.retryAfter);
          continue;
        }
        failure = failureOf(error, auth);
        isTokenRefused ||= failure.status === 401 && auth;
        if (failure.kind === "refused") throw failure;
        mayHaveArrived ||= failure.kind === "unknown";
      }
    }
    throw new SendError(mayHaveArrived ? "unknown" : "unsent", failure.message);
  };
}

/** The library reads the wait from a header, in whole seconds. The body has the exact one. */
async function fetchWithExactWait(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.status !== 429) return response;
  const { retry_after: seconds } = objectOf(parseJson(await response.text()));
  const headers = new Headers(response.headers);
  if (typeof seconds === "number") headers.set("retry-after", String(seconds));
  return new Response(null, { status: 429, headers });
}

function failureOf(error: unknown, auth: boolean): SendError {
  if (error instanceof HTTPError) return new SendError("unknown", `Discord answered ${error.status}.`, error.status);
  if (!(error instanceof DiscordAPIError)) return networkFailure("Discord", error);
  const { status, code, message } = error;
  if (status === 401 && auth) return new SendError("refused", tokenRefused("discord"), status);
  const advice = CANNOT_MESSAGE_USER.includes(Number(code))
    ? " Share a server with the bot, and allow direct messages from that server."
    : "";
  return new SendError("refused", `Discord answered ${status}: ${message.split("\n")[0]}.${advice}`, status);
}
