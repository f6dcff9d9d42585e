import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Callback extends Disposable {
  url: string;
  /** The query of the first redirect that belongs to this login. */
  answer: Promise<URLSearchParams>;
}

/** Listens on the loopback interface for the browser's return. */
export async function listenForCallback(state: string, port: number | undefined): Promise<Callback> {
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on("request", (request, response) => {
      const query = URL.parse(request.url ?? "", "http://127.0.0.1")?.searchParams;
      const isOurs = query?.get("state") === state;
      response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain; charset=utf-8", connection: "close" });
      if (isOurs) response.end("You can close this page and go back to haru.", () => resolve(query));
      else response.end("This is not the login that haru is waiting for.");
    });
  });
  await once(server.listen(port ?? 0, "127.0.0.1"), "listening").catch(() => {
    throw new Error(`Cannot listen for the login on port ${port ?? 0}. Another program may be using it.`);
  });
  return {
    // A client that was registered for a fixed port was registered with Claude Code's form of the address.
    url: `http://${port ? "localhost" : "127.0.0.1"}:${(server.address() as AddressInfo).port}/callback`,
    answer,
    [Symbol.dispose]() {
      server.close().closeIdleConnections();
    },
  };
}
