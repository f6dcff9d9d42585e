import { text } from "node:stream/consumers";
import { isJsonObject, parseJson, patientFetch, unlessAborted } from "@haru/agent-core";
import {
  INTERNAL_ERROR,
  isJSONRPCRequest,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { type Authorizer, authorizer } from "../oauth/authorizer.ts";
import type { RemoteTarget } from "../target.ts";
import { waitAtMost } from "../waiting.ts";
import type { Channel } from "./channel.ts";
import { ServerProcess } from "./process.ts";

const HELPER_SECONDS = 10;
const LEAVE_MS = 500;

export async function remoteChannel(target: RemoteTarget, haruHome: string, signal: AbortSignal): Promise<Channel> {
  const headers = headersOf({ ...target.headers, ...(await helperHeaders(target, signal)) });
  const { provider, watching }: Authorizer = headers.has("authorization") ? {} : authorizer(target, haruHome);
  const options = {
    requestInit: { headers: Object.fromEntries(headers) },
    authProvider: provider,
    fetch: watching?.(patientFetch) ?? patientFetch,
  };
  const url = new URL(target.url);
  const channel =
    target.type === "sse"
      ? sseChannel(new SSEClientTransport(url, options))
      : httpChannel(new StreamableHTTPClientTransport(url, options));
  return { ...channel, usesLogin: watching !== undefined };
}

function httpChannel(transport: StreamableHTTPClientTransport): Channel {
  const send = transport.send.bind(transport);
  // A call whose stream ends for good would wait out its timeout. A second answer to a call is ignored.
  transport.send = (message, options) => {
    if (!isJSONRPCRequest(message) || options?.onRequestStreamEnd) return send(message, options);
    const error = { code: INTERNAL_ERROR, message: "the connection ended before the answer came" };
    const onRequestStreamEnd = (): void => transport.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return send(message, { ...options, onRequestStreamEnd });
  };
  return { transport, leave: () => waitAtMost(transport.terminateSession(), LEAVE_MS) };
}

function sseChannel(transport: SSEClientTransport): Channel {
  let ending: string | undefined;
  // The stream is the session. Left alone, it would reopen as a new one that has had no handshake.
  transport.onerror = (error) => {
    if (!(error instanceof SseError) || error.code !== undefined) return;
    ending = "its event stream ended";
    queueMicrotask(() => void transport.close());
  };
  return { transport, ending: () => ending };
}

/** The platform's own error would quote the value. */
function headersOf(values: Record<string, string>): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(values)) {
    try {
      headers.set(name, value);
    } catch {
      throw new Error(`the header ${name} holds a character that HTTP does not allow`);
    }
  }
  return headers;
}

async function helperHeaders(target: RemoteTarget, signal: AbortSignal): Promise<Record<string, string>> {
  if (!target.headersHelper) return {};
  const env = { ...target.env, CLAUDE_CODE_MCP_SERVER_NAME: target.name, CLAUDE_CODE_MCP_SERVER_URL: target.url };
  const helper = new ServerProcess("bash", ["--norc", "-c", target.headersHelper], { cwd: target.cwd, env });
  helper.child.stdin.end();
  const limit = AbortSignal.timeout(HELPER_SECONDS * 1000);
  try {
    const work = Promise.all([text(helper.child.stdout), helper.ended]);
    const [output, ending] = await unlessAborted(work, AbortSignal.any([signal, limit]));
    if (helper.child.exitCode !== 0) throw new Error(`its headersHelper failed: ${ending}\n${helper.stderr}`.trim());
    return headersIn(output);
  } catch (error) {
    throw limit.aborted ? new Error(`its headersHelper took over ${HELPER_SECONDS} s`) : error;
  } finally {
    await helper.stop();
  }
}

function headersIn(output: string): Record<string, string> {
  const headers = parseJson(output);
  if (isJsonObject(headers)) return Object.fromEntries(Object.entries(headers).map(([k, v]) => [k, String(v)]));
  throw new Error("its headersHelper did not print a JSON object");
}
