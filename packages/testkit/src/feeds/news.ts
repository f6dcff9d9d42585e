import { createHash } from "node:crypto";
import { startWebService, type WebAnswer, type WebService } from "./web-service.ts";

export interface NewsFake extends WebService {
  /** Serves a document, or another answer, at a path. Gives its address. */
  publish(path: string, document: string | Uint8Array | WebAnswer): string;
}

/** A site with feeds. It wants its validators back exactly as it gave them. */
export async function startNewsSite(): Promise<NewsFake> {
  const pages = new Map<string, WebAnswer>();
  const issued = new Set<string | undefined>([undefined]);
  const service = await startWebService(({ method, url, headers }, violate) => {
    if (method !== "GET") return violate("not a GET");
    if (!headers["user-agent"]) return violate("no User-Agent");
    const [tag, since] = [headers["if-none-match"], headers["if-modified-since"]];
    if (!issued.has(tag) || !issued.has(since)) return violate("a validator that was never given");
    const page = pages.get(url.pathname + url.search) ?? { status: 404 };
    return tag !== undefined && tag === page.headers?.etag ? { status: 304 } : page;
  });
  return {
    ...service,
    publish(path, document) {
      const page = typeof document === "string" || document instanceof Uint8Array ? { body: document } : document;
      const etag = `W/"${createHash("sha256").update(JSON.stringify(page)).digest("hex").slice(0, 12)}"`;
      const modified = new Date().toUTCString();
      const usual = { "content-type": "application/xml", etag, "last-modified": modified };
      issued.add(etag).add(modified);
      pages.set(path, page.status ? page : { ...page, headers: { ...usual, ...page.headers } });
      return service.url + path;
    },
  };
}

/** An RSS document with an item for each headline, in that order. */
export function rssOf(title: string, headlines: string[]): string {
  const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const items = headlines.map((headline) => {
    const slug = encodeURIComponent(headline);
    const identity = `<guid isPermaLink="false">${slug}</guid><link>https://news.example/${slug}</link>`;
    return `<item><title>${escaped(headline)}</title>${identity}</item>`;
  });
  return `<rss version="2.0"><channel><title>${escaped(title)}</title>${items.join("")}</channel></rss>`;
}
