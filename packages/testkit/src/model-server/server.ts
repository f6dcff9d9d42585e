import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { type Json, messageOf, type Protocol } from "@haru/agent-core";
import { listenOnLoopback, sendJson } from "../loopback.ts";
import { checkAnthropic } from "./anthropic/rules.ts";
import { anthropicWire } from "./anthropic/wire.ts";
import { checkChat } from "./chat/rules.ts";
import { chatWire } from "./chat/wire.ts";
import { checkGemini } from "./gemini/rules.ts";
import { geminiWire } from "./gemini/wire.ts";
import { parseObject } from "./json.ts";
import { sendReply } from "./respond.ts";
import { checkResponses } from "./responses/rules.ts";
import { responsesWire } from "./responses/wire.ts";
import { checkKey, checkStreamed } from "./rules.ts";
import { checkSearch, searchToolOf } from "./search.ts";
import type { ModelServer, ModelServerOptions, RecordedRequest, Script } from "./types.ts";
import type { Wire } from "./wire.ts";

interface Api {
  protocol: Protocol;
  path: RegExp;
  wire: Wire;
  check(request: RecordedRequest): string | undefined;
}

const APIS: Api[] = [
  { protocol: "anthropic", path: /^\/v1\/messages(\?|$)/, wire: anthropicWire, check: checkAnthropic },
  { protocol: "responses", path: /^\/v1\/responses$/, wire: responsesWire, check: checkResponses },
  {
    protocol: "gemini",
    path: /^\/v1(beta)?\/models\/[^:/]+:streamGenerateContent\?alt=sse$/,
    wire: geminiWire,
    check: checkGemini,
  },
  { protocol: "chat", path: /^\/v1\/chat\/completions$/, wire: chatWire, check: checkChat },
];

/** Starts a loopback server that plays `script` in any of the four protocols, and refuses what the real APIs would. */
export async function startModelServer(script: Script, options: ModelServerOptions = {}): Promise<ModelServer> {
  const requests: RecordedRequest[] = [];
  const violations: string[] = [];
  const routes: Record<string, Json> = {
    "/v1/models": { object: "list", data: [{ id: "test-model", object: "model" }], has_more: false },
    "/props": { default_generation_settings: { n_ctx: options.contextWindow ?? 32_768 } },
    ...options.routes,
  };
  let played = 0;

  async function generate(
    { protocol, wire, check }: Api,
    incoming: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const text = await readText(incoming);
    const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
    const request = { protocol, path: incoming.url ?? "", headers, body: parseObject(text) ?? {}, text };
    requests.push(request);
    const refuse = (violation: string, error = wire.invalidRequest(violation)): void => {
      violations.push(violation);
      sendJson(response, error.status, error.body);
    };
    if (options.strict !== false) {
      const unauthorized = checkKey(request, options.apiKey);
      if (unauthorized) return refuse(unauthorized, wire.error("auth"));
      const violation = check(request) ?? checkSearch(request) ?? checkStreamed(request);
      if (violation) return refuse(violation);
    }
    try {
      const index = played++;
      const reply = Array.isArray(script) ? script[index] : script(request, index);
      if (!reply) return refuse(`SCRIPT: there is no reply for request ${index + 1}`);
      if (reply.search && !searchToolOf(request)) return refuse("SCRIPT: the request has no search tool");
      await sendReply(response, wire, reply, request);
    } catch (error) {
      refuse(`SCRIPT: ${messageOf(error)}`);
    }
  }

  const server = createServer({ noDelay: true }, (incoming, response) => {
    const path = incoming.url ?? "";
    const api = incoming.method === "POST" ? APIS.find((candidate) => candidate.path.test(path)) : undefined;
    const route = routes[path.replace(/\?.*/, "")];
    if (api) generate(api, incoming, response).catch(() => response.destroy());
    else if (route !== undefined) sendJson(response, 200, route);
    else sendJson(response, 404, { error: { message: `No route for ${incoming.method} ${path}` } });
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  return {
    url,
    requests,
    violations,
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: options.apiKey ?? "test-anthropic-key",
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: options.apiKey ?? "test-openai-key",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: options.apiKey ?? "test-gemini-key",
      HARU_LOCAL_BASE_URL: `${url}/v1`,
    },
    async [Symbol.asyncDispose](): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
