import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback } from "../loopback.ts";

export interface WebRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
  /** What it was answered with, if it was. */
  status?: number;
}

export interface WebAnswer {
  status?: number;
  headers?: Record<string, string>;
  /** Anything but text and bytes is sent as JSON. */
  body?: string | Uint8Array | object;
}

/**
 * `drop` closes the connection and does nothing. `drop-after` does the work first. `cut` closes it halfway through the
 * body. `hang` never answers. `pass` answers as usual.
 */
export type WebFault = WebAnswer | "drop" | "drop-after" | "cut" | "hang" | "pass";

export interface WebService extends AsyncDisposable {
  url: string;
  requests: WebRequest[];
  /** What the real service would refuse or frown on. A test expects none. */
  violations: string[];
  /** Each is used for one request, in order. */
  faults: WebFault[];
}

export type WebHandler = (request: WebRequest, violate: (rule: string) => WebAnswer) => WebAnswer;

/** A server on loopback. Declare it with `await using`. */
export async function startWebService(handle: WebHandler): Promise<WebService> {
  const [requests, violations, faults]: [WebRequest[], string[], WebFault[]] = [[], [], []];
  const server = createServer(async (incoming, outgoing) => {
    const { method = "GET", headers } = incoming;
    const request: WebRequest = { method, url: new URL(incoming.url ?? "", url), headers, body: await text(incoming) };
    requests.push(request);
    const violate = (rule: string): WebAnswer => {
      violations.push(`${method} ${request.url.pathname}: ${rule}`);
      return { status: 400, body: { message: rule } };
    };
    const fault = faults.shift() ?? "pass";
    if (fault === "hang") return;
    const answer = typeof fault === "object" ? fault : fault === "drop" ? {} : handle(request, violate);
    if (fault === "drop" || fault === "drop-after") return void incoming.socket.destroy();

    const { status = 200, body = "" } = answer;
    const isJson = typeof body === "object" && !(body instanceof Uint8Array);
    const bytes = Buffer.from(isJson ? JSON.stringify(body) : body);
    request.status = status;
    outgoing.writeHead(status, {
      date: new Date().toUTCString(),
      "content-length": bytes.length,
      ...(isJson && { "content-type": "application/json; charset=utf-8" }),
      ...answer.headers,
    });
    if (fault === "cut") outgoing.write(bytes.subarray(0, bytes.length / 2), () => incoming.socket.destroy());
    else outgoing.end(bytes);
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  return {
    url,
    requests,
    violations,
    faults,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export function unknownParameter({ url }: WebRequest, known: string[]): string | undefined {
  return [...url.searchParams.keys()].find((name) => !known.includes(name));
}
