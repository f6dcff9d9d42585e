import { Api, type ApiClientOptions, GrammyError, HttpError, type RawApi } from "grammy/web";
import { type Bot, tokenRefused } from "../bot.ts";
import { networkFailure } from "../network.ts";
import { pause } from "../outage.ts";
import { SendError } from "../types.ts";

/** Throws only a `SendError`, which never holds the token, though every address does. */
export type Call = <Method extends keyof RawApi>(
  method: Method,
  payload: Method extends "getMe" | "getWebhookInfo" ? undefined : Parameters<RawApi[Method]>[0],
  signal: AbortSignal,
) => Promise<Awaited<ReturnType<RawApi[Method]>>>;

/** Just under Telegram's own limit for a poll. */
export const POLL_SECONDS = 45;
const ANSWER_SECONDS = 20;
const LONGEST_WAIT_MS = 60_000;
const MOST_ATTEMPTS = 4;

export function telegramApi({ token, apiRoot }: Bot): Call {
  const polls = new Api(token, { apiRoot, timeoutSeconds: POLL_SECONDS + ANSWER_SECONDS }).raw;
  // A connection for each: a kept one may have died while the laptop slept, and leave a send in doubt.
  const baseFetchConfig = { keepalive: false } as ApiClientOptions["baseFetchConfig"];
  const others = new Api(token, { apiRoot, timeoutSeconds: ANSWER_SECONDS, baseFetchConfig }).raw;
  const floodedUntil = new Map<string, number>();

  return async (method, payload, signal) => {
    const run = (method === "getUpdates" ? polls : others)[method] as (...args: unknown[]) => Promise<never>;
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const wait = (floodedUntil.get(method) ?? 0) - Date.now();
      if (wait > LONGEST_WAIT_MS) break;
      await pause(wait, signal);
      if (signal.aborted) throw new SendError("unsent", "haru was stopped.");
      try {
        return await (payload ? run(payload, signal) : run(signal));
      } catch (error) {
        if (!(error instanceof GrammyError)) {
          throw networkFailure("Telegram", error instanceof HttpError ? error.error : error);
        }
        if (error.error_code !== 429) throw refusal(error.error_code, String(error.description).replaceAll(token, "…"));
        floodedUntil.set(method, Date.now() + (error.parameters.retry_after ?? 1) * 1000);
      }
    }
    throw new SendError("unsent", "Telegram asks the bot to slow down.", 429);
  };
}

function refusal(status: number, description: string): SendError {
  // A token of the wrong shape gets 404.
  if (status === 401 || status === 404) return new SendError("refused", tokenRefused("telegram"), 401);
  const advice = status === 403 || /chat not found/i.test(description) ? " Open the bot's chat and press Start." : "";
  const kind = status < 500 ? "refused" : "unknown";
  return new SendError(kind, `Telegram answered ${status}: ${description}.${advice}`, status);
}
