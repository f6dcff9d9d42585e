import type { Converse, Serving } from "../serve/types.ts";
import { NO_TOKEN, readEndpoint } from "./config.ts";

/** Serves until the signal aborts. It returns at once if the endpoint is not set up, and throws if it cannot start. */
export async function runEndpoint(serving: Serving, converse: Converse): Promise<void> {
  const endpoint = await readEndpoint(serving.haruHome);
  if (!endpoint) return;
  if (!endpoint.secrets.token) throw new Error(NO_TOKEN);
  await (await import("./listen.ts")).listen(endpoint.config, serving, converse);
}
