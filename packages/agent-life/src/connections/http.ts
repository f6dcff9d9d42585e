import { unescape as unescaped } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { backoffMs, retryAfterMs } from "./backoff.ts";

export interface Call extends Omit<RequestInit, "signal"> {
  signal: AbortSignal;
  /** Of the body, once it is decompressed. */
  maxBytes?: number;
  /** For each attempt, with its redirects and its body. */
  timeoutMs?: number;
  /** Sending it twice does no harm. By default, that holds for GET and HEAD alone. */
  isRepeatable?: boolean;
  /** Whether a repeatable call is worth another attempt after this reply. */
  shouldRetry?(reply: Reply): boolean;
}

export interface Reply {
  status: number;
  headers: Headers;
  /** After redirects. It may be as secret as the address that was asked for. */
  url: string;
  bytes: Buffer;
  /** Where permanent redirects led, before any temporary one. */
  movedTo?: string;
}

/** No whole reply came. The message names the host, and never the rest of the address or a header. */
export class RequestError extends Error {
  /** Another attempt may fare better. */
  readonly isPassing: boolean;

  constructor(message: string, isPassing = false) {
    super(message);
    this.isPassing = isPassing;
  }
}

/** A write was sent and no reply came. Look before repeating it. */
export class UnknownOutcomeError extends RequestError {}

const MEGABYTE = 1024 * 1024;
const MAX_BYTES = 10 * MEGABYTE;
const TIMEOUT_MS = 20_000;
const MAX_ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 200;
/** A server that asks for a longer wait has its reply handed to the caller. */
const MAX_WAIT_MS = 10_000;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const PASSING = [408, 429, 500, 502, 503, 504];
/** Any other header may hold a secret. */
const PUBLIC_HEADERS = ["accept", "user-agent", "if-none-match", "if-modified-since"];
/** Bun's and Node's codes for a failure that comes before anything is sent. */
const UNSENT = /REFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|FailedToOpenSocket|CONNECT_TIMEOUT|CERT|SIGNATURE/i;

/**
 * Any status is a reply. A login in the address is sent as Basic authentication.
 * A redirect to another origin is followed only by GET and HEAD, without credentials.
 */
export async function request(address: string | URL, call: Call): Promise<Reply> {
  const { signal, isRepeatable = isRead(call), shouldRetry = isPassing } = call;
  for (let attempts = 1; ; attempts++) {
    signal.throwIfAborted();
    const mayRetry = isRepeatable && attempts < MAX_ATTEMPTS;
    let waitMs = backoffMs(FIRST_BACKOFF_MS, 3, attempts - 1);
    try {
      const reply = await attempt(address, call, isRepeatable);
      waitMs = Math.max(waitMs, retryAfterMs(reply.headers, Date.now()) ?? 0);
      if (!mayRetry || waitMs > MAX_WAIT_MS || !shouldRetry(reply)) return reply;
    } catch (error) {
      if (!mayRetry || !(error instanceof RequestError && error.isPassing)) throw error;
    }
    await sleep(waitMs, undefined, { signal });
  }
}

export function isPassing({ status }: Reply): boolean {
  return PASSING.includes(status);
}

function isRead({ method = "GET" }: Call): boolean {
  return /^(?:GET|HEAD)$/i.test(method);
}

async function attempt(address: string | URL, call: Call, isRepeatable: boolean): Promise<Reply> {
  const { url, headers } = prepared(address, call);
  const { timeoutMs = TIMEOUT_MS } = call;
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    // A write gets a connection of its own: on one that has gone stale, the runtime may send it again.
    const keepalive = isRepeatable ? undefined : false;
    return await follow(url, headers, { ...call, keepalive, signal: AbortSignal.any([call.signal, deadline]) });
  } catch (error) {
    const code = codeOf(error);
    const why =
      error instanceof RequestError
        ? error.message
        : deadline.aborted
          ? `it did not answer within ${timeoutMs / 1000} s`
          : `the connection failed${code && ` (${code})`}`;
    if (!isRepeatable && !UNSENT.test(code)) {
      throw new UnknownOutcomeError(`${url.host} may or may not have made the change: ${why}.`);
    }
    call.signal.throwIfAborted();
    // A second wait as long as the first would hold up whatever else the caller has to do.
    throw new RequestError(`No answer from ${url.host}: ${why}.`, !(error instanceof RequestError || deadline.aborted));
  }
}

function prepared(address: string | URL, call: Call): { url: URL; headers: Headers } {
  const url = URL.parse(String(address));
  if (!url || !/^https?:$/.test(url.protocol)) throw new RequestError("The address is not an http or https URL.");
  try {
    const headers = new Headers(call.headers);
    if (!headers.has("user-agent")) headers.set("user-agent", "haru");
    if (url.username || url.password) {
      headers.set(
        "authorization",
        `Basic ${Buffer.from(unescaped(`${url.username}:${url.password}`)).toString("base64")}`,
      );
    }
    return { url: withoutLogin(url), headers };
  } catch {
    // The runtime's own message quotes the value.
    throw new RequestError(`A token or header for ${url.host} holds a character that cannot be sent.`);
  }
}

async function follow(first: URL, given: Headers, call: Call): Promise<Reply> {
  let [url, headers] = [first, given];
  let movedTo: string | undefined;
  let isPermanent = true;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await fetch(url, { ...call, headers, redirect: "manual" });
    const { status } = response;
    const target = call.redirect === "manual" ? undefined : targetOf(response, url, isRead(call));
    if (!target) {
      const bytes = await bodyOf(response, call.maxBytes ?? MAX_BYTES);
      return { status, headers: response.headers, url: url.href, bytes, movedTo };
    }
    await response.body?.cancel();
    if (!isSameServer(url, target))
      headers = new Headers([...headers].filter(([name]) => PUBLIC_HEADERS.includes(name)));
    isPermanent &&= status === 301 || status === 308;
    if (isPermanent) movedTo = target.href;
    url = target;
  }
  throw new RequestError(`it redirects more than ${MAX_REDIRECTS} times`);
}

/** Where a redirect leads, if it is to be followed. */
function targetOf({ status, headers }: Response, from: URL, isReading: boolean): URL | undefined {
  const location = headers.get("location");
  if (!REDIRECTS.includes(status) || !location) return undefined;
  // A header's bytes arrive as Latin-1, and servers write UTF-8 there.
  const target = URL.parse(Buffer.from(location, "latin1").toString(), from.href);
  if (!target || !["https:", from.protocol].includes(target.protocol)) {
    throw new RequestError("it redirects to an address that is not https");
  }
  return isReading || (status !== 303 && isSameServer(from, target)) ? withoutLogin(target) : undefined;
}

/** One origin, or the step up from HTTP to HTTPS on the usual ports. */
export function isSameServer(from: URL, to: URL): boolean {
  return to.origin === from.origin || (to.protocol === "https:" && to.host === from.host && to.port === "");
}

function withoutLogin(url: URL): URL {
  return Object.assign(url, { username: "", password: "" });
}

async function bodyOf({ body }: Response, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw new RequestError(`its reply is over ${Number((maxBytes / MEGABYTE).toPrecision(2))} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A code is safe to show, where a message may quote the address. */
function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return "code" in error && typeof error.code === "string" ? error.code : codeOf(error.cause);
}
