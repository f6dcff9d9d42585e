import { createHash, randomUUID } from "node:crypto";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import type { Json } from "@haru/agent-core";
import { listenOnLoopback, sendJson } from "../loopback.ts";
import { type McpScript, mcpHandler } from "./handler.ts";

/** A streamable HTTP server on loopback. Declare it with `await using`. */
export interface McpHttpServer extends AsyncDisposable {
  url: string;
  requests: { path: string; headers: IncomingHttpHeaders; body: string }[];
  /** Clear one to make the server forget what it gave out. */
  sessions: Set<string>;
  accessTokens: Set<string>;
  refreshTokens: Set<string>;
  /** Drops every open connection. */
  cut(): void;
}

/** With `needsLogin` it is its own authorization server, which agrees at once and takes each refresh token once. */
export async function startMcpServer(script: McpScript & { needsLogin?: boolean }): Promise<McpHttpServer> {
  const handle = mcpHandler(script);
  const requests: McpHttpServer["requests"] = [];
  const [sessions, accessTokens, refreshTokens] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const challenges = new Set<string | null>();
  const issue = (into: Set<string>): string => {
    const id = randomUUID();
    into.add(id);
    return id;
  };

  function token(form: URLSearchParams): [number, Json] {
    const proof = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (!challenges.delete(proof) && !refreshTokens.delete(form.get("refresh_token") ?? "")) {
      return [400, { error: "invalid_grant" }];
    }
    return [200, { token_type: "Bearer", access_token: issue(accessTokens), refresh_token: issue(refreshTokens) }];
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { headers, method } = request;
    const { pathname: path, searchParams: query } = new URL(request.url ?? "", origin);
    const body = await text(request);
    requests.push({ path, headers, body });
    const reply = (status: number, value: Json = {}, more = {}): void => sendJson(response, status, value, more);

    if (path === "/resource") return reply(200, { resource: origin, authorization_servers: [origin] });
    if (path === "/.well-known/oauth-authorization-server") return reply(200, metadataOf(origin));
    if (path === "/register") return reply(201, { ...JSON.parse(body), client_id: "client" });
    if (path === "/token") return reply(...token(new URLSearchParams(body)));
    if (path === "/authorize") {
      challenges.add(query.get("code_challenge"));
      return reply(302, {}, { location: `${query.get("redirect_uri")}?code=c&state=${query.get("state")}` });
    }
    if (script.needsLogin && !accessTokens.has(headers.authorization?.replace("Bearer ", "") ?? "")) {
      return reply(401, {}, { "www-authenticate": `Bearer resource_metadata="${origin}/resource"` });
    }
    if (method !== "POST") return reply(405);

    const message = JSON.parse(body);
    const session = message.method === "initialize" ? issue(sessions) : headers["mcp-session-id"];
    if (typeof session !== "string" || !sessions.has(session)) return reply(session ? 404 : 400);
    if (message.id === undefined) return handle(message).then(() => reply(202));
    response.writeHead(200, { "content-type": "text/event-stream", "mcp-session-id": session }).write(":\n\n");
    return response.end(`data: ${JSON.stringify(await handle(message))}\n\n`);
  }

  const server = createServer((request, response) => void serve(request, response));
  const origin = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const sockets = new Set<{ destroy(): void }>();
  server.on("connection", (socket) => sockets.add(socket));
  const cut = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `${origin}/mcp`,
    requests,
    sessions,
    accessTokens,
    refreshTokens,
    cut,
    async [Symbol.asyncDispose]() {
      cut();
      server.close();
    },
  };
}

function metadataOf(issuer: string): Json {
  return {
    issuer,
    authorization_endpoint: `${issuer}/authorize`,
    token_endpoint: `${issuer}/token`,
    registration_endpoint: `${issuer}/register`,
    response_types_supported: ["code"],
    code_challenge_methods_supported: ["S256"],
  };
}
