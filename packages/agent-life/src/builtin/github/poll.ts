import * as z from "zod";
import type { Reply } from "../../connections/http.ts";
import { MINUTE_MS } from "../../dates/calendar.ts";
import { type GitHub, timeOf } from "./api.ts";
import type { List } from "./state.ts";
import { sentThread, type Thread, threadOf } from "./threads.ts";

const PAGE_SIZE = 50;
const MAX_PAGES = 20;
const POLL_SECONDS = 60;
/** A 304 says that nothing arrived, and not that nothing was read elsewhere, so it vouches only for a recent list. */
const FRESH_MS = 5 * MINUTE_MS;

/** The unread threads. Until GitHub allows another poll, they are the ones from the last. */
export async function poll(github: GitHub): Promise<List> {
  const { inbox } = github;
  const { list: known } = inbox;
  const now = Date.now();
  if (known && now >= inbox.checkedAt && now < inbox.nextPollAt) return known;
  const since = known && Math.abs(now - known.fetchedAt) < FRESH_MS ? known.lastModified : undefined;
  const reply = await github.get(`/notifications?per_page=${PAGE_SIZE}`, since ? { "if-modified-since": since } : {});
  inbox.list = known && reply.status === 304 ? known : await listFrom(github, reply);
  inbox.checkedAt = now;
  inbox.nextPollAt = now + (Number(reply.headers.get("x-poll-interval")) || POLL_SECONDS) * 1000;
  return inbox.list;
}

async function listFrom(github: GitHub, first: Reply): Promise<List> {
  const byId = new Map<string, Thread>();
  let reply: Reply | undefined = first;
  let isCut = false;
  for (let pages = 1; reply && !isCut; pages++) {
    // An arrival between two pages pushes a thread onto both.
    for (const thread of github.read(reply, z.array(sentThread)).map(threadOf)) {
      if (thread.updatedAt > (byId.get(thread.id)?.updatedAt ?? -1)) byId.set(thread.id, thread);
    }
    if (pages < MAX_PAGES) reply = await github.nextPage(reply);
    else if (/rel="?next\b/.test(reply.headers.get("link") ?? "")) isCut = true;
    else reply = undefined;
  }
  const threads = [...byId.values()].sort((a, b) => b.updatedAt - a.updatedAt);
  // Times are in whole seconds, and more may yet arrive in the second of the reply.
  const readUpTo = Math.min(timeOf(first) - 1000, (threads[0]?.updatedAt ?? 0) + 1000);
  const lastModified = first.headers.get("last-modified") ?? undefined;
  return { threads, isCut, readUpTo, fetchedAt: Date.now(), lastModified };
}
