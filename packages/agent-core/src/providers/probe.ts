import { isJsonObject } from "../model/json.ts";
import type { Protocol } from "../model/model.ts";
import { ADAPTERS } from "./connect.ts";
import type { Endpoint } from "./endpoint.ts";

export interface Probe {
  status: number;
  /** The ids that the service lists. */
  models: string[];
}

const TIMEOUT_MS = 8_000;
const LISTS: Record<Protocol, string> = {
  anthropic: "/v1/models?limit=1000",
  gemini: "/v1beta/models?pageSize=1000",
  responses: "/models",
  chat: "/models",
};

/** Shows the key to a service in a request that costs nothing. Throws if there is no answer. */
export async function probeEndpoint(provider: string, endpoint: Endpoint, signal: AbortSignal): Promise<Probe> {
  const { adapter } = await ADAPTERS[endpoint.protocol]();
  // OpenRouter lists its models to anybody, with any key.
  const path = provider === "openrouter" ? "/key" : LISTS[endpoint.protocol];
  const response = await fetch(endpoint.baseUrl + path, {
    headers: adapter.headers(endpoint),
    redirect: "manual",
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  });
  const body: unknown = await response.json().catch(() => undefined);
  const listed = isJsonObject(body) ? (body.data ?? body.models) : undefined;
  const models = (Array.isArray(listed) ? listed : []).filter(isJsonObject);
  return { status: response.status, models: models.map(({ id, name }) => String(id ?? name).replace(/^models\//, "")) };
}
