import { once } from "node:events";
import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { type AddressInfo, createServer, type Server } from "node:net";

/** Listens on a free port of 127.0.0.1, and gives the port. */
export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** For another program to listen on. Something else may take it first. */
export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listenOnLoopback(server);
  await once(server.close(), "close");
  return port;
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body?: unknown,
  headers: OutgoingHttpHeaders = {},
): void {
  response.writeHead(status, { ...(body !== undefined && { "content-type": "application/json" }), ...headers });
  response.end(JSON.stringify(body));
}
