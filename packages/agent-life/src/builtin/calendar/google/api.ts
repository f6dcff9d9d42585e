import { setTimeout as sleep } from "node:timers/promises";
import { headOf, type JsonObject, listOf, objectOf, parseJson } from "@haru/agent-sdk";
import { backoffMs, retryAfterMs } from "../../../connections/backoff.ts";
import { type Reply, request } from "../../../connections/http.ts";
import { GOOGLE, type GoogleConfig } from "../config.ts";
import { CalendarError, reconnect, unexpected } from "../errors.ts";
import type { Visit } from "../types.ts";
import { renewedToken } from "./tokens.ts";

export interface ApiCall {
  method?: "POST" | "PATCH" | "DELETE";
  query?: Record<string, string>;
  body?: JsonObject;
  etag?: string;
}

export interface Api {
  send(path: string, call?: ApiCall): Promise<Reply>;
  /** The items of every page. */
  list(path: string, query: Record<string, string>): Promise<JsonObject[]>;
}

const MAX_PAGES = 100;
const MAX_TRIES = 3;
const FIRST_BACKOFF_MS = 400;
const MAX_WAIT_MS = 10_000;

export function openApi(config: GoogleConfig, accessToken: string | undefined, visit: Visit): Api {
  const { signal, account } = visit;
  let token = accessToken ?? "";

  const sendWith = async (bearer: string, path: string, { method, query, body, etag }: ApiCall): Promise<Reply> => {
    const url = `${(config.apiUrl ?? GOOGLE.apiUrl).replace(/\/$/, "")}/${path}?${new URLSearchParams(query)}`;
    const headers = {
      authorization: `Bearer ${bearer}`,
      ...(body && { "content-type": "application/json" }),
      ...(etag && { "if-match": etag }),
    };
    const shouldRetry = ({ status }: Reply): boolean => status >= 500;
    // A call that met a rate limit was not carried out, so a write may be repeated too.
    for (let tries = 1; ; tries++) {
      const reply = await request(url, { method, headers, body: body && JSON.stringify(body), signal, shouldRetry });
      const waitMs = Math.max(backoffMs(FIRST_BACKOFF_MS, 2, tries - 1), retryAfterMs(reply.headers, Date.now()) ?? 0);
      if (!isRateLimited(reply) || tries === MAX_TRIES || waitMs > MAX_WAIT_MS) return reply;
      await sleep(waitMs, undefined, { signal });
    }
  };

  const send: Api["send"] = async (path, call = {}) => {
    const used = token;
    const first = used ? await sendWith(used, path, call) : undefined;
    if (first && first.status !== 401) return first;
    token = await renewedToken(config, used, visit);
    const second = await sendWith(token, path, call);
    if (second.status !== 401) return second;
    throw reconnect(account, "Google refused the sign-in.", "Google이 로그인을 거부했습니다.");
  };

  const list: Api["list"] = async (path, query) => {
    const items: JsonObject[] = [];
    let next: Record<string, string> = {};
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = bodyOf(await send(path, { query: { ...query, ...next } }));
      items.push(...listOf(page.items).map(objectOf));
      // A page may be empty and yet not the last.
      if (!page.nextPageToken) return items;
      next = { pageToken: String(page.nextPageToken) };
    }
    throw new CalendarError(
      `It has over ${MAX_PAGES} pages. Ask for fewer days.`,
      "일정이 너무 많습니다. 기간을 줄여 주세요.",
    );
  };
  return { send, list };
}

export function bodyOf(reply: Reply): JsonObject {
  const body = reply.status === 200 ? parseJson(reply.bytes.toString()) : undefined;
  if (!body) throw unexpected(reply, detailOf(reply));
  return objectOf(body);
}

export function detailOf(reply: Reply): string {
  return headOf(String(errorOf(reply).message ?? ""), 300);
}

function errorOf({ bytes }: Reply): JsonObject {
  return objectOf(objectOf(parseJson(bytes.toString())).error);
}

function isRateLimited(reply: Reply): boolean {
  if (reply.status !== 403) return reply.status === 429;
  return listOf(errorOf(reply).errors).some((each) => /rateLimitExceeded/i.test(String(objectOf(each).reason)));
}
