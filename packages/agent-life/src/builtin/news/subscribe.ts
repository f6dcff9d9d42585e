import { isIP } from "node:net";
import { headOf } from "@haru/agent-sdk";
import { isSameServer, type Reply } from "../../connections/http.ts";
import { ACCOUNT_NAME } from "../../connections/store.ts";
import type { Say } from "../../locale.ts";
import { feedLinkIn, secretsIn, textOf } from "./document.ts";
import { fetchFeed, takeIn, withLogin } from "./poll.ts";
import { type Feed, type Memory, memoryOf, nameOf, readFeeds, saveFeed, stateFile, storedAddress } from "./state.ts";

export interface Subscription {
  /** Of a feed, or of a page that names one. */
  address: string;
  /** By default it is made from the site's. */
  name?: string;
  /** A name that is in use gets this address. */
  mayReplace?: boolean;
  /** It was typed in a conversation, which is for public addresses and keeps it anyway. */
  isSaidPublic?: boolean;
}

const COMMON_WORD =
  /^(?:rss2?|atom|feeds?|index|xml|rdf|json|php|html|blog|news|posts?|articles|default|all|latest|frontpage|top|main|home|world|en|ko)$/i;

/** Reads the feed, which counts as its first poll, and only then saves it. */
export function subscribe(haruHome: string, wanted: Subscription, say: Say, signal: AbortSignal): Promise<Memory> {
  return stateFile(haruHome).change(signal, async (state) => {
    const url = urlOf(wanted.address, say);
    const feeds = await readFeeds(haruHome);
    const account = wanted.name ? chosenName(wanted, feeds, say) : (lostName(url, feeds) ?? freeName(url, feeds));
    const refuseTwin = (address: string): void => {
      const twin = feeds.find((feed) => storedAddress(feed) === address && feed.account !== account);
      if (twin)
        throw new Error(
          say(`That feed is already there, as ${nameOf(twin)}.`, `이미 있는 피드입니다: ${nameOf(twin)}`),
        );
    };
    refuseTwin(url.href);
    const [address, reply] = await find(url, signal);
    const feed: Feed = { account, config: { site: url.host }, secrets: {} };
    // Until it has been read, the work is on a copy. What is left of a removed feed is no part of it.
    const kept = state.feeds.filter(({ name }) => feeds.some((each) => nameOf(each) === name));
    const trial = structuredClone({ ...state, feeds: kept });
    const memory = memoryOf(trial, feed);
    const settled = await takeIn(reply, address, memory, say);
    refuseTwin(settled);
    await saveFeed(haruHome, feed, settled, isPublic(url, wanted));
    state.feeds = trial.feeds;
    return memory;
  });
}

/** A secret may look like any word. So only an address that anybody could guess is surely none, nor is where it leads. */
function isPublic({ href, username, password, pathname, search }: URL, { isSaidPublic }: Subscription): boolean {
  if (username || password) return false;
  if (isSaidPublic) return secretsIn(href).length === 0;
  return (pathname + search).split(/[/.?=&_-]/).every((word) => !word || COMMON_WORD.test(word));
}

async function find(url: URL, signal: AbortSignal): Promise<[address: string, reply: Reply]> {
  const reply = await fetchFeed(url.href, signal);
  const isPage = reply.status === 200 && /<(?:!doctype )?html/i.test(reply.bytes.toString("latin1", 0, 500));
  const link = isPage ? feedLinkIn(await textOf(reply), reply.url) : undefined;
  if (!link || !isSameServer(new URL(reply.url), link)) return [url.href, reply];
  const address = withLogin(link, url);
  return [address, await fetchFeed(address, signal)];
}

function urlOf(typed: string, say: Say): URL {
  const address = typed.replace(/^<|>$/g, "").replace(/^feed:(?:\/\/)?/i, "");
  const url = /\s/.test(address) ? null : URL.parse(address.includes("://") ? address : `https://${address}`);
  if (url && /^https?:$/.test(url.protocol)) return Object.assign(url, { hash: "" });
  throw new Error(say("That is not an http or https address.", "http나 https 주소가 아닙니다."));
}

function chosenName({ name = "", mayReplace }: Subscription, feeds: Feed[], say: Say): string {
  if (!ACCOUNT_NAME.test(name))
    throw new Error(say("A feed's name is one short word.", "피드 이름은 짧은 한 단어여야 합니다."));
  if (mayReplace || !isTaken(name, feeds)) return name;
  throw new Error(say(`Another feed is named ${name}.`, `${name}: 다른 피드가 쓰는 이름입니다.`));
}

/** The site's one feed that a restore left without its address. */
function lostName({ host }: URL, feeds: Feed[]): string | undefined {
  const lost = feeds.filter((feed) => feed.config.site === host && !storedAddress(feed));
  return lost.length === 1 ? lost[0]?.account : undefined;
}

function freeName({ hostname }: URL, feeds: Feed[]): string {
  const site = headOf(hostname.replace(/^(?:www|feeds?|rss)\.(?=.*\.)/, ""), 60);
  const stem = isIP(site) || !ACCOUNT_NAME.test(site) ? "feed" : site;
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (!isTaken(name, feeds)) return name;
  }
}

function isTaken(name: string, feeds: Feed[]): boolean {
  return feeds.some((feed) => nameOf(feed).toLowerCase() === name.toLowerCase());
}
