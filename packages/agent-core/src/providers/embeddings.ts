import { isJsonObject } from "../model/json.ts";
import { headOf } from "../model/text.ts";
import { ConfigError, type ModelConfig } from "./config.ts";
import type { Endpoint } from "./endpoint.ts";
import { describeSetback } from "./error-line.ts";
import { Failure } from "./failure.ts";
import { findEndpoint } from "./find-endpoint.ts";
import { post } from "./post.ts";
import { bearer } from "./protocol.ts";

type Purpose = "query" | "document";

/** Turns texts into vectors, in one request. Gemini takes at most 100 at a time. */
export type Embed = (texts: string[], purpose: Purpose, signal: AbortSignal) => Promise<number[][]>;

/** llama.cpp refuses a text that is longer than its batch, and OpenAI one that is longer than the window. */
const TOO_LONG = /too large to process|larger than the max context|maximum (context|input) length/i;
const SHORTEST_CUT = 100;

/** `name` is `provider/id`. The provider's address and key are those of its chat models. */
export function connectEmbeddings(name: string, config: ModelConfig): Embed {
  const [provider = "", ...rest] = name.split("/");
  const id = rest.join("/");
  const endpoint = findEndpoint(provider, config);
  if (endpoint.protocol === "anthropic") throw new ConfigError(`${provider} has no embedding models.`);
  const send = endpoint.protocol === "gemini" ? askGemini : askOpenAi;

  const embed: Embed = async (texts, purpose, signal) => {
    try {
      return checked(await send(endpoint, id, texts, signal, purpose), texts.length);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      const half = Math.floor(Math.max(...texts.map((text) => text.length)) / 2);
      if ((error.kind === "overflow" || TOO_LONG.test(error.message)) && half >= SHORTEST_CUT) {
        const shorter = texts.map((text) => headOf(text, half));
        return embed(shorter, purpose, signal);
      }
      throw new Error(describeSetback(error, { provider, id }, endpoint).message);
    }
  };
  return embed;
}

async function askOpenAi(endpoint: Endpoint, model: string, input: string[], signal: AbortSignal): Promise<unknown[]> {
  const headers = bearer(endpoint);
  const body = { model, input, encoding_format: "float" };
  const data = await listFrom(`${endpoint.baseUrl}/embeddings`, { headers, body, field: "data", signal });
  return data.toSorted((a, b) => Number(a.index) - Number(b.index)).map(({ embedding }) => embedding);
}

async function askGemini(
  endpoint: Endpoint,
  id: string,
  texts: string[],
  signal: AbortSignal,
  purpose: Purpose,
): Promise<unknown[]> {
  const model = `models/${id.replace(/^models\//, "")}`;
  const taskType = purpose === "query" ? "RETRIEVAL_QUERY" : "RETRIEVAL_DOCUMENT";
  const headers = endpoint.apiKey ? { "x-goog-api-key": endpoint.apiKey } : undefined;
  const body = { requests: texts.map((text) => ({ model, taskType, content: { parts: [{ text }] } })) };
  const url = `${endpoint.baseUrl}/v1beta/${model}:batchEmbedContents`;
  return (await listFrom(url, { headers, body, field: "embeddings", signal })).map(({ values }) => values);
}

async function listFrom(
  url: string,
  request: { headers?: Record<string, string>; body: object; field: string; signal: AbortSignal },
): Promise<Record<string, unknown>[]> {
  const headers = { "content-type": "application/json", ...request.headers };
  const response = await post(url, { headers, body: JSON.stringify(request.body), signal: request.signal });
  const reply: unknown = await response.json().catch(() => undefined);
  const list = isJsonObject(reply) ? reply[request.field] : undefined;
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

function checked(vectors: unknown[], count: number): number[][] {
  const isVector = (value: unknown): value is number[] =>
    Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);
  if (vectors.length === count && vectors.every(isVector) && new Set(vectors.map(({ length }) => length)).size === 1) {
    return vectors;
  }
  throw new Failure("server", "it did not send one vector for each text");
}
