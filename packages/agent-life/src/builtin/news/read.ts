import { type JsonObject, listOf, messageOf, objectOf } from "@haru/agent-sdk";
import { clockAt, MINUTE_MS } from "../../dates/calendar.ts";
import { type Say, sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { accountsNamed } from "../accounts.ts";
import { textArgument } from "../arguments.ts";
import { fetchFeed, isDue, takeIn } from "./poll.ts";
import {
  addressOf,
  type Batch,
  type Feed,
  type Memory,
  memoryOf,
  nameOf,
  readFeeds,
  saveFeed,
  stateFile,
  storedAddress,
} from "./state.ts";

const USUAL_LIMIT = 10;
const SITES_AT_ONCE = 6;
/** Well within the skill's own limit, so that slow sites cannot take the others' items with them. */
const POLLING_MS = 60_000;
/** No reply may only mean that this machine was offline. */
const UNREACHED_MS = 5 * MINUTE_MS;
/** Under a day, so that what yesterday's briefing left over comes after today's news. */
const FRESH_MS = 20 * 60 * MINUTE_MS;

interface Source {
  feed: Feed;
  memory: Memory;
}

export async function showNews(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  const file = stateFile(kit.haruHome);
  if (args.again === true) {
    const { lastBatch } = await file.read();
    const summary = textOf(lastBatch) || say("No news has been shown yet.", "아직 보여 드린 뉴스가 없습니다.");
    return { summary, data: { items: itemsOf(lastBatch) } };
  }
  return file.change(kit.signal, async (state) => {
    const feeds = await readFeeds(kit.haruHome);
    state.feeds = state.feeds.filter(({ name }) => feeds.some((feed) => nameOf(feed) === name));
    const chosen = accountsNamed(feeds, textArgument(args.feed), say).map((feed) => ({
      feed,
      memory: memoryOf(state, feed),
    }));
    const memories = chosen.map(({ memory }) => memory);
    const hasPolled = memories.some(isDue);
    await pollAll(chosen, kit, say);

    const batch = takeBatch(memories, Number(args.limit ?? USUAL_LIMIT));
    if (batch.length > 0) state.lastBatch = batch;
    const left = memories.reduce((sum, { waiting }) => sum + waiting.length, 0);
    const failed = memories.filter(({ problem }) => problem);
    const hasFailed = batch.length === 0 && failed.length === memories.length;
    const time = clockAt(Math.max(...memories.map(({ checkedAt }) => checkedAt)), sources.timezone);
    const asOf = hasPolled ? "" : say(` as of ${time}`, `${time} 기준으로 `);
    const parts = [
      textOf(batch) || (hasFailed ? "" : say(`No new items${asOf}.`, `${asOf}새 글이 없습니다.`)),
      left > 0
        ? say(`${left} more waiting. Say "more news".`, `${left}개가 더 있습니다. "뉴스 더"라고 해 보세요.`)
        : "",
      failed
        .map(({ name, problem }) => say(`Cannot read ${name}. ${problem}`, `${name} 읽기 실패. ${problem}`))
        .join("\n"),
    ];
    return {
      status: hasFailed ? "error" : "ok",
      summary: parts.filter(Boolean).join("\n\n"),
      data: { items: itemsOf(batch), left, failed: failed.map(({ name }) => name) },
    };
  });
}

/** The items wait again, ahead of the others. */
export function takeBack({ items }: JsonObject, haruHome: string, signal: AbortSignal): Promise<void> {
  return stateFile(haruHome).change(signal, async ({ feeds }) => {
    for (const { feed, title, link, published } of listOf(items).map(objectOf).reverse()) {
      const item = { title: String(title), link: link?.toString(), published: published?.toString() };
      const waiting = feeds.find(({ name }) => name === feed)?.waiting ?? [];
      const isWaiting = waiting.some((each) => each.title === item.title && each.link === item.link);
      if (!isWaiting) waiting.unshift({ ...item, takenAt: Date.now() });
    }
  });
}

/** One request at a time to each site, and first to the feeds that have waited longest. */
async function pollAll(all: Source[], kit: Kit, say: Say): Promise<void> {
  const signal = AbortSignal.any([kit.signal, AbortSignal.timeout(POLLING_MS)]);
  const due = all.filter(({ memory }) => isDue(memory)).sort((a, b) => a.memory.checkedAt - b.memory.checkedAt);
  const sites = Map.groupBy(due, ({ memory }) => memory.site).values();
  const work = async (): Promise<void> => {
    for (const sources of sites) for (const source of sources) await poll(source, kit.haruHome, say, signal);
  };
  await Promise.all(Array.from({ length: SITES_AT_ONCE }, work));
}

async function poll({ feed, memory }: Source, haruHome: string, say: Say, signal: AbortSignal): Promise<void> {
  try {
    const address = addressOf(feed, say);
    if (!signal.aborted) Object.assign(memory, { checkedAt: Date.now(), nextPollAt: Date.now() + UNREACHED_MS });
    const next = await takeIn(await fetchFeed(address, signal, memory), address, memory, say);
    if (next === address) return;
    // It may have been disconnected in the meantime.
    const current = (await readFeeds(haruHome)).find((each) => storedAddress(each) === address);
    if (current) await saveFeed(haruHome, current, next, current.config.address !== undefined);
  } catch (error) {
    memory.problem = signal.aborted ? say("Time ran out.", "시간이 다 되었습니다.") : messageOf(error);
  }
}

/** The feeds take turns, within a batch and from one to the next, so that a busy one hides no other. Fresh items come first. */
function takeBatch(memories: Memory[], limit: number): Batch {
  const batch: Batch = [];
  let turn = Math.max(...memories.map(({ shownAt }) => shownAt));
  const staleness = ({ waiting: [next] }: Memory): number => Number(Date.now() - (next?.takenAt ?? 0) >= FRESH_MS);
  while (batch.length < limit) {
    const [memory] = memories
      .filter(({ waiting }) => waiting.length > 0)
      .sort((a, b) => staleness(a) - staleness(b) || a.shownAt - b.shownAt);
    const item = memory?.waiting.shift();
    if (!memory || !item) break;
    memory.shownAt = ++turn;
    batch.push({ feed: memory.name, feedTitle: memory.title, ...item });
  }
  return batch;
}

function textOf(batch: Batch): string {
  const blocks = [...Map.groupBy(batch, ({ feed }) => feed).values()].map((items) => [
    items[0]?.feedTitle,
    ...items.map(({ title, link }) => `• ${title}${link ? `\n  ${link}` : ""}`),
  ]);
  return blocks.map((lines) => lines.join("\n")).join("\n\n");
}

function itemsOf(batch: Batch): Record<string, string | null>[] {
  return batch.map(({ feed, title, link = null, published = null }) => ({ feed, title, link, published }));
}
