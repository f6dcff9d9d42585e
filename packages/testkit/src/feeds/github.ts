import { startWebService, unknownParameter, type WebAnswer, type WebRequest, type WebService } from "./web-service.ts";

export interface GitHubThread {
  id: string;
  repository: string;
  title: string;
  reason: string;
  type: string;
  /** Under the repository's API address, such as `pulls/12`. */
  subject: string | null;
  updatedAt: number;
  isUnread: boolean;
}

export interface GitHubFake extends WebService {
  token: string;
  scopes: string;
  pollSeconds: number;
  threads: GitHubThread[];
  /** Adds an unread thread, by default five seconds old. */
  notify(thread?: Partial<GitHubThread>): GitHubThread;
}

const MAX_PAGE = 50;

/** GitHub's notifications. Like the real one, it answers 304 when threads have only been read. */
export async function startGitHub(): Promise<GitHubFake> {
  const threads: GitHubThread[] = [];
  const service = await startWebService((request, violate) => {
    const { method, url, headers } = request;
    if (!headers["user-agent"]) return violate("no User-Agent");
    if (!headers["x-github-api-version"]) return violate("no API version");
    if (headers.authorization !== `Bearer ${fake.token}`) return { status: 401, body: { message: "Bad credentials" } };
    if (!/\b(?:notifications|repo)\b/.test(fake.scopes)) {
      return { status: 403, body: { message: "Missing the 'notifications' scope." } };
    }
    const [isList, repository] = /^(?:\/repos\/([^/]+\/[^/]+))?\/notifications$/.exec(url.pathname) ?? [];
    const within = threads.filter((thread) => !repository || thread.repository === repository);
    if (isList && method === "GET") {
      const unknown = unknownParameter(request, ["per_page", "page", "before"]);
      if (unknown) return violate(`unknown parameter ${unknown}`);
      if (Number(url.searchParams.get("per_page")) > MAX_PAGE) return violate("per_page is over 50");
      return list(request, within);
    }
    if (isList && method === "PUT") {
      const time = String(JSON.parse(request.body || "{}").last_read_at);
      if (!/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(time)) return violate("last_read_at is not YYYY-MM-DDTHH:MM:SSZ");
      for (const thread of within) thread.isUnread &&= seconds(thread.updatedAt) > Date.parse(time);
      return { status: 205 };
    }
    const thread = threads.find(({ id }) => url.pathname === `/notifications/threads/${id}`);
    if (!thread) return { status: 404, body: { message: "Not Found" } };
    if (method === "GET") return { body: jsonOf(thread) };
    if (method !== "PATCH") return violate("unknown method");
    thread.isUnread = false;
    return { status: 205 };
  });

  function list({ url, headers: sent }: WebRequest, within: GitHubThread[]): WebAnswer {
    const query = url.searchParams;
    const modified = new Date(Math.max(0, ...within.map(({ updatedAt }) => updatedAt))).toUTCString();
    const headers = {
      "last-modified": modified,
      "x-poll-interval": `${fake.pollSeconds}`,
      "x-oauth-scopes": fake.scopes,
    };
    if (sent["if-modified-since"] === modified) return { status: 304, headers };
    const before = Date.parse(query.get("before") ?? "9999-01-01");
    const unread = within.filter((each) => each.isUnread && each.updatedAt < before);
    const [size, page] = [Number(query.get("per_page") ?? MAX_PAGE), Number(query.get("page") ?? 1)];
    const last = Math.ceil(unread.length / size);
    const links = Object.entries({ ...(page > 1 && { prev: page - 1 }), ...(page < last && { next: page + 1, last }) });
    const link = links.map(([rel, to]) => `<${url.origin}${url.pathname}?per_page=${size}&page=${to}>; rel="${rel}"`);
    const shown = unread.sort((a, b) => b.updatedAt - a.updatedAt).slice((page - 1) * size, page * size);
    return { headers: { ...headers, ...(link.length > 0 && { link: link.join(", ") }) }, body: shown.map(jsonOf) };
  }

  function jsonOf({ id, repository, title, reason, type, subject, updatedAt, isUnread }: GitHubThread): object {
    return {
      id,
      unread: isUnread,
      reason,
      updated_at: new Date(seconds(updatedAt)).toISOString().replace(".000", ""),
      last_read_at: null,
      subject: { title, type, url: subject && `${service.url}/repos/${repository}/${subject}` },
      repository: { full_name: repository, html_url: `https://github.example/${repository}` },
      url: `${service.url}/notifications/threads/${id}`,
    };
  }

  const fake: GitHubFake = {
    ...service,
    token: "ghp_madeUpForTests",
    scopes: "notifications",
    pollSeconds: 60,
    threads,
    notify(given = {}) {
      const number = threads.length + 1;
      const usual = { repository: "octo/app", reason: "subscribed", type: "Issue", subject: `issues/${number}` };
      const own = { id: `${9000 + number}`, title: `Issue ${number}`, updatedAt: Date.now() - 5000, isUnread: true };
      const thread = { ...usual, ...own, ...given };
      threads.push(thread);
      return thread;
    },
  };
  return fake;
}

function seconds(instant: number): number {
  return instant - (instant % 1000);
}
