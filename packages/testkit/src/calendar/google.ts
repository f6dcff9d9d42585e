import { hash, randomUUID } from "node:crypto";
import { createServer, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback, sendJson } from "../loopback.ts";
import { type Answer, answerEvents, failure, type GoogleCalendar, type GoogleEvent, pageOf } from "./google-events.ts";

export type { GoogleCalendar, GoogleEvent };

/** It meets the next request whose line, such as `POST /token`, matches. */
export interface GoogleFault {
  on: RegExp;
  /** `drop` cuts the connection before the work, and `drop after` once it is done. */
  does: "drop" | "drop after" | { status: number; reason: string; retryAfter?: number } | (() => void);
}

/** A strict fake of Google's OAuth and Calendar API, on loopback. Declare it with `await using`. */
export interface FakeGoogle extends AsyncDisposable {
  /** A signed-in account, as settings.json and credentials.json hold it. */
  connection: { config: Record<string, string>; secrets: Record<string, string> };
  /** The first is the primary. */
  calendars: [GoogleCalendar, ...GoogleCalendar[]];
  requests: string[];
  /** Why each 400 from the Calendar API or the consent page was given. */
  violations: string[];
  /** The ids of the events whose guests were sent mail. */
  mailed: string[];
  faults: GoogleFault[];
  accessTokens: Set<string>;
  refreshTokens: Set<string>;
  /** The user agrees at this address. Gives the address that the browser is then sent to. */
  consent(address: string, scopes?: string): string;
}

const CLIENT_ID = "test-client.apps.example";
const CLIENT_SECRET = "test-client-secret";

export async function startGoogle(): Promise<FakeGoogle> {
  const codes = new Map<string, URLSearchParams>();
  const server = createServer(async (request, response) => {
    const [line, body] = [`${request.method} ${request.url}`, await text(request)];
    google.requests.push(line);
    const index = google.faults.findIndex(({ on }) => on.test(line));
    const does = index < 0 ? undefined : google.faults.splice(index, 1)[0]?.does;
    if (does === "drop") return void request.socket.destroy();
    if (typeof does === "function") does();
    const answer =
      typeof does === "object"
        ? { ...failure(does.status, does.reason), headers: { "retry-after": String(does.retryAfter ?? 0) } }
        : line === "POST /token"
          ? grant(google, codes, request, new URLSearchParams(body))
          : answerApi(google, request, body);
    if (does === "drop after") return void request.socket.destroy();
    sendJson(response, answer.status, answer.body, answer.headers);
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const addresses = { authUrl: `${url}/auth`, tokenUrl: `${url}/token`, apiUrl: `${url}/calendar/v3` };

  const google: FakeGoogle = {
    connection: {
      config: { kind: "google", clientId: CLIENT_ID, ...addresses },
      secrets: { clientSecret: CLIENT_SECRET, accessToken: "first-access-token", refreshToken: "first-refresh-token" },
    },
    calendars: [{ id: "mina@example.com", summary: "Mina", accessRole: "owner", primary: true, events: [] }],
    requests: [],
    violations: [],
    mailed: [],
    faults: [],
    accessTokens: new Set(["first-access-token"]),
    refreshTokens: new Set(["first-refresh-token"]),
    consent(address, scopes) {
      const query = new URL(address).searchParams;
      const wanted = { client_id: CLIENT_ID, response_type: "code", code_challenge_method: "S256" };
      for (const [name, value] of Object.entries(wanted)) {
        if (query.get(name) !== value) google.violations.push(`${name} is not ${value}`);
      }
      const redirect = query.get("redirect_uri") ?? "";
      if (!/^http:\/\/127\.0\.0\.1:\d+\/?$/.test(redirect)) throw new Error(`redirect_uri_mismatch: ${redirect}`);
      if (scopes) query.set("scope", scopes);
      const code = `4/${randomUUID()}`;
      codes.set(code, query);
      return `${new URL(redirect)}?${new URLSearchParams({ state: query.get("state") ?? "", code })}`;
    },
    [Symbol.asyncDispose]: async () => server.close().closeAllConnections(),
  };
  return google;
}

function grant(
  google: FakeGoogle,
  codes: Map<string, URLSearchParams>,
  { headers }: IncomingMessage,
  form: URLSearchParams,
): Answer {
  const refuse = (status: number, error: string): Answer => ({ status, body: { error } });
  if (!headers["content-type"]?.startsWith("application/x-www-form-urlencoded")) return refuse(400, "invalid_request");
  if (form.get("client_id") !== CLIENT_ID || form.get("client_secret") !== CLIENT_SECRET) {
    return refuse(401, "invalid_client");
  }
  const issue = (tokens: Set<string>): string => [...tokens.add(`token-${randomUUID()}`)].at(-1) ?? "";
  const granted = (more: object): Answer => ({
    status: 200,
    body: { access_token: issue(google.accessTokens), expires_in: 3599, token_type: "Bearer", ...more },
  });
  if (form.get("grant_type") === "refresh_token") {
    return google.refreshTokens.has(form.get("refresh_token") ?? "") ? granted({}) : refuse(400, "invalid_grant");
  }
  const asked = codes.get(form.get("code") ?? "");
  codes.delete(form.get("code") ?? "");
  const verifier = form.get("code_verifier") ?? "";
  const isProven =
    /^[\w.~-]{43,128}$/.test(verifier) && asked?.get("code_challenge") === hash("sha256", verifier, "base64url");
  if (form.get("grant_type") !== "authorization_code") return refuse(400, "unsupported_grant_type");
  if (!asked || !isProven || asked.get("redirect_uri") !== form.get("redirect_uri"))
    return refuse(400, "invalid_grant");
  const isLasting = asked.get("access_type") === "offline" && asked.get("prompt") === "consent";
  return granted({ scope: asked.get("scope"), ...(isLasting && { refresh_token: issue(google.refreshTokens) }) });
}

function answerApi(google: FakeGoogle, { method = "", url = "", headers }: IncomingMessage, body: string): Answer {
  if (!google.accessTokens.has(headers.authorization?.replace(/^Bearer /, "") ?? "")) return failure(401, "authError");
  const { pathname, searchParams: query } = new URL(url, "http://127.0.0.1");
  const [, calendarId = "", id] = /^\/calendar\/v3\/calendars\/([^/]+)\/events(?:\/([^/]+))?$/.exec(pathname) ?? [];
  const calendar = google.calendars.find((each) => each.id === decodeURIComponent(calendarId));
  let answer = failure(404, "notFound");
  if (pathname === "/calendar/v3/users/me/calendarList") {
    const entries = google.calendars.map(({ events: _, ...entry }) => entry);
    answer = pageOf(entries, query, 250);
  } else if (body && headers["content-type"] !== "application/json") answer = failure(400, "parseError");
  else if (calendar) {
    const mail = (event: GoogleEvent): void => void google.mailed.push(event.id);
    const ifMatch = headers["if-match"];
    answer = answerEvents(calendar, { method, id, query, ifMatch, body: JSON.parse(body || "{}"), mail });
  }
  if (answer.status === 400) google.violations.push(`${method} ${url}: ${JSON.stringify(answer.body)}`);
  return answer;
}
