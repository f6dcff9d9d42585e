import { retryAfterMs } from "../../connections/backoff.ts";
import { isPassing, isSameServer, type Reply, request } from "../../connections/http.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../dates/calendar.ts";
import type { Say } from "../../locale.ts";
import { type FeedDocument, readDocument, textOf } from "./document.ts";
import type { Memory } from "./state.ts";

/** Under a day, so that a daily briefing never finds a feed resting. */
const MAX_INTERVAL_MS = 12 * HOUR_MS;
const MAX_RETRY_AFTER_MS = 7 * DAY_MS;
const FIRST_ITEMS = 3;
/** Items that have left the feed are remembered too, since some come back. */
const MAX_FORMER = 2000;
const ACCEPT = "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.8";

export function isDue({ isGone, checkedAt, nextPollAt }: Memory): boolean {
  return !isGone && (Date.now() >= nextPollAt || Date.now() < checkedAt);
}

export function fetchFeed(
  address: string,
  signal: AbortSignal,
  { etag, lastModified }: Partial<Memory> = {},
): Promise<Reply> {
  return request(address, {
    signal,
    headers: {
      accept: ACCEPT,
      "user-agent": "haru (feed reader)",
      ...(etag && { "if-none-match": etag }),
      ...(lastModified && { "if-modified-since": lastModified }),
    },
    shouldRetry: (reply) => reply.status !== 429 && isPassing(reply),
  });
}

/** Notes a reply in the feed's memory, and gives the address to ask next time. It throws if the reply is no feed. */
export async function takeIn(reply: Reply, address: string, memory: Memory, say: Say): Promise<string> {
  const { status, headers } = reply;
  memory.checkedAt = Date.now();
  const asked = retryAfterMs(headers, Date.parse(headers.get("date") ?? "") || memory.checkedAt) ?? 0;
  const rest = (): void => {
    memory.nextPollAt = memory.checkedAt + Math.max(HOUR_MS, memory.intervalMs, Math.min(asked, MAX_RETRY_AFTER_MS));
  };
  rest();
  memory.isGone = status === 410;
  if (status !== 200 && !(status === 304 && memory.known)) throw new Error(refusal(status, say));
  if (status === 200) {
    const document = readDocument(await textOf(reply), reply.url, address, say);
    store(document, memory);
    // Only now, or a document that could not be read would never be sent again.
    memory.etag = headers.get("etag") ?? undefined;
    memory.lastModified = headers.get("last-modified") ?? undefined;
    const maxAge = Number(/\bmax-age=(\d+)/.exec(headers.get("cache-control") ?? "")?.[1] ?? 0);
    memory.intervalMs = Math.min(MAX_INTERVAL_MS, Math.max((document.ttl ?? 0) * MINUTE_MS, maxAge * 1000));
    rest();
  }
  memory.problem = undefined;
  return reply.movedTo ? withLogin(new URL(reply.movedTo), new URL(address)) : address;
}

/** A login stays with its server. */
export function withLogin(to: URL, from: URL): string {
  return isSameServer(from, to)
    ? Object.assign(to, { username: from.username, password: from.password }).href
    : to.href;
}

function store({ title, items }: FeedDocument, memory: Memory): void {
  const known = new Set(memory.known);
  const current = Map.groupBy(items, ({ key }) => key);
  const fresh = [...current].flatMap(([key, same]) => (known.has(key) ? [] : same.slice(0, 1)));
  const taken = memory.known ? fresh : fresh.slice(0, FIRST_ITEMS);
  memory.waiting = [...taken.map(({ key: _, ...item }) => ({ ...item, takenAt: Date.now() })), ...memory.waiting];
  memory.known = [...current.keys(), ...[...known].filter((key) => !current.has(key)).slice(0, MAX_FORMER)];
  memory.title = title || memory.name;
}

function refusal(status: number, say: Say): string {
  if (status === 410) {
    return say(
      "The feed has closed (410), and is no longer polled.",
      "피드가 종료되어(410) 더 이상 확인하지 않습니다.",
    );
  }
  return status === 429
    ? say("The site asks for fewer requests (429).", "사이트가 요청을 줄여 달라고 합니다(429).")
    : say(`The site answered ${status}.`, `사이트가 ${status} 오류로 응답했습니다.`);
}
