import { setTimeout as sleep } from "node:timers/promises";
import { type JsonObject, objectOf, parseJson } from "@haru/agent-sdk";
import type * as z from "zod";
import { retryAfterMs } from "../../connections/backoff.ts";
import { type Call, isPassing, type Reply, request } from "../../connections/http.ts";
import type { Connection } from "../../connections/types.ts";
import { MINUTE_MS } from "../../dates/calendar.ts";
import type { Say } from "../../locale.ts";
import { oneLine } from "../../text/lines.ts";
import { type ApiConfig, connectCommand, secretOf } from "../accounts.ts";
import type { Inbox } from "./state.ts";

export const API_URL = "https://api.github.com";
const VERSION = "2022-11-28";
const WRITE_GAP_MS = 1000;
/** GitHub's quota is by the hour. */
const MAX_LIMIT_MS = 60 * MINUTE_MS;

/** One account's calls, one at a time. A rate limit is kept in its inbox, so that the next run waits too. */
export class GitHub {
  readonly inbox: Inbox;
  readonly say: Say;
  readonly #root: string;
  readonly #connection: Connection<ApiConfig>;
  readonly #signal: AbortSignal;

  constructor(connection: Connection<ApiConfig>, inbox: Inbox, say: Say, signal: AbortSignal) {
    [this.#connection, this.inbox, this.say, this.#signal] = [connection, inbox, say, signal];
    this.#root = connection.config.apiUrl?.replace(/\/+$/, "") ?? API_URL;
  }

  get(path: string, headers: Record<string, string> = {}): Promise<Reply> {
    return this.#send(this.#root + path, headers);
  }

  /** Undefined after the last page. */
  async nextPage({ headers, url }: Reply): Promise<Reply | undefined> {
    const link = /<([^<>]+)>\s*;\s*rel="?next\b/.exec(headers.get("link") ?? "")?.[1];
    if (!link) return undefined;
    const next = URL.parse(link, url);
    if (next?.origin === new URL(this.#root).origin) return this.#send(next.href, {});
    throw new Error(
      this.say(
        "The next page is on another server, which haru will not send the token to.",
        "다음 페이지가 다른 서버에 있어 토큰을 보내지 않았습니다.",
      ),
    );
  }

  async write(method: "PUT" | "PATCH", path: string, body: JsonObject = {}): Promise<Reply> {
    const waitMs = Math.min(WRITE_GAP_MS, this.inbox.nextWriteAt - Date.now());
    if (waitMs > 0) await sleep(waitMs, undefined, { signal: this.#signal });
    try {
      const call = { method, body: JSON.stringify(body) };
      return await this.#send(this.#root + path, { "content-type": "application/json" }, call);
    } finally {
      this.inbox.nextWriteAt = Date.now() + WRITE_GAP_MS;
    }
  }

  read<T>({ bytes }: Reply, schema: z.ZodType<T>): T {
    const { data } = schema.safeParse(parseJson(bytes.toString()));
    if (data === undefined)
      throw new Error(this.say("GitHub's reply cannot be read.", "GitHub의 응답을 읽을 수 없습니다."));
    return data;
  }

  async #send(url: string, headers: Record<string, string>, call: Partial<Call> = {}): Promise<Reply> {
    const token = secretOf("github", this.#connection, "token", this.say);
    if (Date.now() < this.inbox.limitedUntil) throw this.#limited();
    const usual = { accept: "application/vnd.github+json", "x-github-api-version": VERSION };
    const reply = await request(url, {
      ...call,
      signal: this.#signal,
      headers: { ...usual, ...headers, authorization: `Bearer ${token}` },
      shouldRetry: (each) => (isLimit(each) ? each.headers.has("retry-after") : isPassing(each)),
    });
    const { status } = reply;
    if (isLimit(reply)) {
      const waitMs = namedWaitMs(reply) ?? MINUTE_MS * 2 ** this.inbox.strikes++;
      this.inbox.limitedUntil = Date.now() + Math.min(waitMs, MAX_LIMIT_MS);
      throw this.#limited();
    }
    this.inbox.strikes = 0;
    if (status < 300 || status === 304) return reply;
    const command = connectCommand("github", this.#connection);
    const answer = `${status} ${oneLine(messageIn(reply).replaceAll(token, "…"), 200)}`.trim();
    const advice = this.say(
      ` Run ${command}, with a classic token that has the notifications scope.`,
      ` notifications 권한이 있는 classic 토큰으로 ${command} 명령을 실행하세요.`,
    );
    const isToken = status === 401 || status === 403;
    throw new Error(this.say(`GitHub answered "${answer}".`, `GitHub의 응답: "${answer}".`) + (isToken ? advice : ""));
  }

  #limited(): Error {
    const minutes = Math.max(1, Math.ceil((this.inbox.limitedUntil - Date.now()) / MINUTE_MS));
    return new Error(
      this.say(
        `GitHub is limiting requests. Try again in ${minutes} min.`,
        `GitHub가 요청을 제한하고 있습니다. ${minutes}분 뒤에 다시 해 주세요.`,
      ),
    );
  }
}

/** By GitHub's clock, which this machine's may be ahead of. */
export function timeOf({ headers }: Reply): number {
  return Date.parse(headers.get("date") ?? "") || Date.now();
}

function isLimit(reply: Reply): boolean {
  if (reply.status !== 403) return reply.status === 429;
  return namedWaitMs(reply) !== undefined || /rate limit|abuse/i.test(messageIn(reply));
}

function namedWaitMs(reply: Reply): number | undefined {
  const { headers } = reply;
  const resetMs = Number(headers.get("x-ratelimit-reset")) * 1000 - timeOf(reply);
  const isSpent = headers.get("x-ratelimit-remaining") === "0" && resetMs > 0;
  return retryAfterMs(headers, timeOf(reply)) ?? (isSpent ? resetMs : undefined);
}

function messageIn({ bytes }: Reply): string {
  return String(objectOf(parseJson(bytes.toString())).message ?? "");
}
