import { isJsonObject, type Json, type JsonObject, listOf, objectOf } from "../model/json.ts";
import type { Endpoint } from "./endpoint.ts";
import { bearer } from "./protocol.ts";

const PROBE_TIMEOUT_MS = 2_000;

/** What a server says of a model. Whatever it does not say is absent. */
export interface ServerFacts {
  /** The window that the model is running with, not the one it was trained for. */
  contextWindow?: number;
  images?: boolean;
  /** The server runs the model itself and is no proxy for a paid one. */
  runsModel?: boolean;
}

export function isLoopback(baseUrl: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(baseUrl).hostname);
}

export function isOnLocalNetwork(baseUrl: string): boolean {
  const privateHost = /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$|\.(local|lan|internal)$|^[^.:]+$/;
  return isLoopback(baseUrl) || privateHost.test(new URL(baseUrl).hostname);
}

/** The ids of a server's chat models, or undefined if no model server answers there. */
export async function listModels(endpoint: Endpoint): Promise<string[] | undefined> {
  const { data } = await ask(endpoint, `${endpoint.baseUrl}/models`);
  // Ollama with no models answers null.
  if (data !== null && !Array.isArray(data)) return undefined;
  return objects(data)
    .map((model) => model.id)
    .filter((id): id is string => typeof id === "string" && !/embed|rerank|\p{Cc}/iu.test(id));
}

/** Asks in each server's own way at once, and knows the server by the shape of its answer. */
export async function askServer(endpoint: Endpoint, id: string): Promise<ServerFacts> {
  const root = endpoint.baseUrl.replace(/\/v1$/, "");
  const [props, running, studio, listing] = await Promise.all([
    ask(endpoint, `${root}/props`),
    ask(endpoint, `${root}/api/ps`),
    ask(endpoint, `${root}/api/v0/models`),
    ask(endpoint, `${endpoint.baseUrl}/models`),
  ]);
  if (isJsonObject(props.default_generation_settings)) {
    // In router mode each model has its own properties.
    const routed = props.role === "router";
    return llamaCppFacts(routed ? await ask(endpoint, `${root}/props?model=${encodeURIComponent(id)}`) : props);
  }
  if (Array.isArray(running.models)) {
    return ollamaFacts(id, objects(running.models), await ask(endpoint, `${root}/api/show`, { model: id }));
  }
  const inStudio = objects(studio.data).find((model) => model.id === id && "state" in model);
  if (inStudio) {
    return { contextWindow: count(inStudio.loaded_context_length), images: inStudio.type === "vlm", runsModel: true };
  }
  const listed = objects(listing.data).find((model) => model.id === id);
  return { contextWindow: count(listed?.max_model_len) ?? count(listed?.context_length) };
}

function llamaCppFacts({ default_generation_settings: defaults, modalities }: JsonObject): ServerFacts {
  return {
    contextWindow: count(objectOf(defaults).n_ctx),
    images: objectOf(modalities).vision === true,
    runsModel: true,
  };
}

function ollamaFacts(id: string, running: JsonObject[], shown: JsonObject): ServerFacts {
  const loaded = running.find((model) => model.name === id || model.name === `${id}:latest`);
  const configured = /^num_ctx\s+(\d+)/m.exec(String(shown.parameters))?.[1];
  const details = Object.entries(objectOf(shown.model_info));
  const trained = count(details.find(([key]) => key.endsWith(".context_length"))?.[1]);
  // Ollama forwards its cloud models, which run with their whole window.
  const remote = Boolean(shown.remote_host) || /[:-]cloud$/.test(id);
  return {
    contextWindow: remote ? trained : (count(loaded?.context_length) ?? count(Number(configured))),
    images: listOf(shown.capabilities).includes("vision"),
    runsModel: !remote && details.length > 0,
  };
}

/** Any failure is an empty answer: most of these paths exist on only one kind of server. */
async function ask(endpoint: Endpoint, url: string, body?: JsonObject): Promise<JsonObject> {
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { ...bearer(endpoint), ...(body && { "content-type": "application/json" }) },
      body: body && JSON.stringify(body),
      redirect: "error",
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    });
    const answer: unknown = await response.json();
    return response.ok && isJsonObject(answer) ? answer : {};
  } catch {
    return {};
  }
}

function objects(list: Json | undefined): JsonObject[] {
  return listOf(list).filter(isJsonObject);
}

function count(value: Json | undefined): number | undefined {
  return typeof value === "number" && Number.isInteger(value) && value > 0 ? value : undefined;
}
