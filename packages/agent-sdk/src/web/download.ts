import { once } from "node:events";
import { type ClientRequest, request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest, type RequestOptions } from "node:https";
import { isIP, type LookupFunction, type Socket } from "node:net";
import { pipeline, type Readable, type Transform } from "node:stream";
import { connect as connectTls } from "node:tls";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { messageOf } from "@haru/agent-core";
import { bareHost, portOf, type Route } from "./route.ts";

export interface Download {
  /** After the redirects that were followed. */
  url: URL;
  status: number;
  contentType: string;
  bytes: Buffer;
  /** The body went on past the limit. */
  isCut: boolean;
  /** A redirect that was not followed. */
  movedTo?: URL;
}

export interface DownloadOptions {
  signal: AbortSignal;
  headers?: Record<string, string>;
  timeoutMs?: number;
}

export const MAX_MEGABYTES = 5;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 30_000;
const HEADERS = {
  accept: "text/markdown, text/html;q=0.9, */*;q=0.8",
  "accept-encoding": "gzip, br",
  "user-agent": "Mozilla/5.0 (compatible; haru)",
};
const DECOMPRESSORS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

/** A GET that stays on the route's host. */
export async function download(first: URL, route: Route, options: DownloadOptions): Promise<Download> {
  const { timeoutMs = TIMEOUT_MS } = options;
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([options.signal, deadline]);
  try {
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await get(url, route, { ...HEADERS, ...options.headers }, signal);
      const { statusCode: status = 0, headers } = response;
      const head = { url, status, contentType: headers["content-type"] ?? "" };
      if (status < 300 || status >= 400 || !headers.location) return { ...head, ...(await bodyOf(response, signal)) };
      response.destroy();
      // A header's bytes arrive as Latin-1, and servers write UTF-8 there.
      const target = URL.parse(Buffer.from(headers.location, "latin1").toString(), url);
      if (!target) throw new Error("it redirects to something that is not a URL");
      if (!mayFollow(url, target)) return { ...head, bytes: Buffer.alloc(0), isCut: false, movedTo: target };
      url = target;
    }
    throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
  } catch (error) {
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    const why = deadline.aborted ? `it took more than ${timeoutMs / 1000} s` : messageOf(cause);
    throw new Error(`Cannot fetch from ${first.host}: ${why}.`);
  }
}

/** Within one origin, or up from HTTP to HTTPS on the usual ports. */
export function mayFollow(from: URL, to: URL): boolean {
  if (to.username || to.password || to.host !== from.host) return false;
  return to.protocol === from.protocol || (to.protocol === "https:" && to.port === "");
}

async function get(url: URL, route: Route, given: object, signal: AbortSignal): Promise<IncomingMessage> {
  const proxy = route.proxyFor(url);
  const path = url.pathname + url.search;
  const headers = { ...given, host: url.host };
  let request: ClientRequest;
  if (!proxy) request = send(url, { path, headers, signal, agent: false, lookup: pinned(route.addresses) });
  else if (url.protocol === "http:") {
    request = send(proxy, {
      path: url.origin + path,
      headers: { ...headers, ...loginTo(proxy) },
      signal,
      agent: false,
    });
  } else {
    const socket = await tunnel(proxy, url, signal);
    const host = bareHost(url);
    const createConnection = (): Socket => connectTls({ socket, host, ...(!isIP(host) && { servername: host }) });
    request = send(url, { path, headers, signal, createConnection });
  }
  const [response] = await once(request, "response", { signal });
  return response;
}

function send(server: URL, options: RequestOptions): ClientRequest {
  const request = server.protocol === "https:" ? httpsRequest : httpRequest;
  // An error after the response has begun reaches its reader too.
  return request({ host: bareHost(server), port: portOf(server), ...options })
    .on("error", () => {})
    .end();
}

/** Answers with the addresses that were checked, so that a second lookup cannot give others. */
function pinned(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (name, options, answer) => {
    const [first] = all;
    if (!first) answer(new Error(`no address was found for ${name}`), []);
    else if (options.all) answer(null, all);
    else answer(null, first.address, first.family);
  };
}

async function tunnel(proxy: URL, url: URL, signal: AbortSignal): Promise<Socket> {
  const path = `${url.hostname}:${portOf(url)}`;
  const headers = { host: path, ...loginTo(proxy) };
  const request = send(proxy, { method: "CONNECT", path, headers, signal, agent: false });
  const [{ statusCode }, socket] = await once(request, "connect", { signal });
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the proxy answered ${statusCode}`);
}

function loginTo(proxy: URL): Record<string, string> {
  return proxy.username ? { "proxy-authorization": basicLogin(proxy) } : {};
}

export function basicLogin({ username, password }: URL): string {
  return `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}`;
}

/** Counts the bytes as they are decompressed, and stops reading at the limit. */
async function bodyOf(response: IncomingMessage, signal: AbortSignal): Promise<Pick<Download, "bytes" | "isCut">> {
  const decompressor = DECOMPRESSORS.get(response.headers["content-encoding"]?.trim().toLowerCase() ?? "");
  const body: Readable = decompressor ? pipeline(response, decompressor(), () => {}) : response;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES) break;
  }
  response.destroy();
  // A body that ends with its connection would otherwise pass for whole.
  signal.throwIfAborted();
  return { bytes: Buffer.concat(chunks, Math.min(size, MAX_BYTES)), isCut: size > MAX_BYTES };
}
