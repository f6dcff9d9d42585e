import { hash } from "node:crypto";
import { decodeDeclared, headOf } from "@haru/agent-sdk";
import { type AnyFeed, type AtomFeed, parseFeed } from "feedsmith";
import { Parser } from "htmlparser2";
import type { Reply } from "../../connections/http.ts";
import type { Say } from "../../locale.ts";
import { oneLine } from "../../text/lines.ts";
import type { Item } from "./state.ts";

export interface FeedDocument {
  title: string;
  /** Minutes that it asks readers to wait. */
  ttl?: number;
  /** Newest first, where the dates say. */
  items: (Item & { key: string })[];
}

/** An item of any format. Its texts are HTML. */
interface Entry {
  id?: string;
  title?: string;
  body?: string;
  link?: string;
  date?: string;
  /** Its `xml:base` values, the outermost first. */
  bases: (string | undefined)[];
}

const MAX_TITLE = 200;
const MAX_MARKUP = 5000;
const MAX_LINK = 1000;
/** RSS does not say whether a title is HTML. These are taken for tags, and the `<T>` of `Vec<T>` is not. */
const NOT_A_TAG = /<(?!\/?(?:b|i|u|em|strong|span|font|code|sub|sup|br|a)\b[^<>]*>)/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const SECRET_NAME = /token|key|auth|secret|sig|pass/i;

export function textOf({ bytes, headers }: Reply): Promise<string> {
  const declaration = /^\s*<\?xml[^>]*/.exec(bytes.toString("latin1", 0, 200)) ?? [];
  return decodeDeclared(bytes, [headers.get("content-type") ?? "", ...declaration]);
}

/** feedsmith expands no entity that a document defines, and refuses a document with an external one. */
export function readDocument(text: string, url: string, address: string, say: Say): FeedDocument {
  let parsed: AnyFeed;
  try {
    parsed = parseFeed(text);
  } catch {
    throw new Error(say("It is not a readable RSS or Atom feed.", "읽을 수 있는 RSS나 Atom 피드가 아닙니다."));
  }
  const secrets = [address, url].flatMap(secretsIn);
  const titleOf = (html = ""): string =>
    oneLine(
      secrets.reduce((title, secret) => title.replaceAll(secret, "…"), plain(html)),
      MAX_TITLE,
    );
  const items = entriesOf(parsed).map((entry) => {
    const link = linkOf(entry, url);
    const isSafe = link && link.length <= MAX_LINK && !secrets.some((secret) => link.includes(secret));
    const time = Date.parse(entry.date ?? "");
    return {
      key: keyOf(entry),
      title: titleOf(entry.title) || titleOf(entry.body) || say("(no title)", "(제목 없음)"),
      link: isSafe ? link : undefined,
      published: Number.isNaN(time) ? undefined : new Date(time).toISOString(),
    };
  });
  if (items.every(({ published }) => published)) {
    items.sort((a, b) => Date.parse(b.published ?? "") - Date.parse(a.published ?? ""));
  }
  const title = titleOf(parsed.format === "atom" ? atomHtml(parsed.feed.title) : looseHtml(parsed.feed.title));
  return { title, ttl: parsed.format === "rss" ? parsed.feed.ttl : undefined, items };
}

/** The feed that a web page names as its own. */
export function feedLinkIn(html: string, url: string): URL | undefined {
  let found: URL | undefined;
  new Parser({
    onopentag(name: string, { rel = "", type = "", href = "" }: Record<string, string>): void {
      const isFeed = name === "link" && /alternate/i.test(rel) && /(?:rss|atom)\+xml/i.test(type);
      if (isFeed) found ??= URL.parse(href, url) ?? undefined;
    },
  }).end(headOf(html, 200_000));
  return found;
}

function entriesOf({ format, feed }: AnyFeed): Entry[] {
  if (format === "atom") {
    return (feed.entries ?? []).map(({ id, title, summary, content, links, published, updated, xml }) => ({
      id,
      title: atomHtml(title),
      body: atomHtml(summary ?? content),
      link: links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
      date: published ?? updated,
      bases: [feed.xml?.base, xml?.base],
    }));
  }
  if (format === "rss") {
    return (feed.items ?? []).map(({ guid, title, description, link, enclosures, pubDate, dc, xml }) => ({
      id: guid?.value,
      title: looseHtml(title),
      body: description,
      link:
        link ??
        (guid?.isPermaLink !== false && /^https?:/.test(guid?.value ?? "") ? guid?.value : enclosures?.[0]?.url),
      date: pubDate ?? dc?.dates?.[0],
      bases: [feed.xml?.base, xml?.base],
    }));
  }
  if (format === "rdf") {
    return (feed.items ?? []).map(({ rdf, title, description, link, dc, xml }) => ({
      id: rdf?.about,
      title: looseHtml(title),
      body: description,
      link,
      date: dc?.dates?.[0],
      bases: [feed.xml?.base, xml?.base],
    }));
  }
  return (feed.items ?? []).map(({ id, title, content_html, content_text, url, date_published }) => ({
    id,
    title: escaped(title),
    body: content_html ?? escaped(content_text),
    link: url,
    date: date_published,
    bases: [],
  }));
}

/** Never by date, which changes with each edit. The link is as it was written, so a move of the feed changes nothing. */
function keyOf({ id, link, title, body }: Entry): string {
  return hash("sha256", id || link || JSON.stringify([title, body]), "base64url").slice(0, 16);
}

function linkOf({ link, bases }: Entry, feedUrl: string): string | undefined {
  if (!link) return undefined;
  // A link such as `#3` must not take on the query of the feed's address.
  const start = feedUrl.replace(/[?#].*/s, "");
  const url = URL.parse(
    link,
    bases.reduce<string>((outer, base) => URL.parse(base ?? "", outer)?.href ?? outer, start),
  );
  return url && /^https?:$/.test(url.protocol) ? Object.assign(url, { username: "", password: "" }).href : undefined;
}

/** The parts of a feed's address that look like tokens. Private feeds repeat them in links. */
export function secretsIn(address: string): string[] {
  const { pathname, search, searchParams, password } = new URL(address);
  const text = pathname + search;
  const named = [...searchParams].flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : []));
  return [
    ...[password, ...named].filter(({ length }) => length >= 6).flatMap((each) => [each, encodeURIComponent(each)]),
    ...(text.match(UUID) ?? []),
    ...(text.match(/[a-z\d]{16,}/gi) ?? []).filter((run) => /\d/.test(run)),
    // A name such as `my-project-2027` has words of one case, and Base64 does not.
    ...(text.match(/[\w-]{16,}/g) ?? []).filter((run) => (run.match(/[a-z\d][A-Z]/g) ?? []).length > 3),
  ];
}

function atomHtml(text: AtomFeed.Content | undefined): string | undefined {
  return /html/.test(text?.type ?? "") ? text?.value : escaped(text?.value);
}

function looseHtml(text: string | undefined): string | undefined {
  return text && headOf(text, MAX_MARKUP).replace(NOT_A_TAG, "&lt;");
}

function escaped(text: string | undefined): string | undefined {
  return text?.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function plain(html: string): string {
  let [text, isHidden] = ["", false];
  new Parser({
    onopentag(name: string): void {
      isHidden = name === "script" || name === "style";
      if (/^(?:br|p|div|li)$/.test(name)) text += " ";
    },
    onclosetag(): void {
      isHidden = false;
    },
    ontext(part: string): void {
      if (!isHidden) text += part;
    },
  }).end(headOf(html, MAX_MARKUP));
  return text;
}
