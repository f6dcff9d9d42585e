import { isIPv6 } from "node:net";
import * as z from "zod";
import { readConnections } from "../connections/store.ts";
import type { Connection } from "../connections/types.ts";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 4278;
export const CHALLENGE = 'Bearer realm="haru"';
export const NO_TOKEN = "The endpoint has no token. Run haru connect endpoint.";

// An empty host would mean every interface.
const schema = z.object({
  host: z.string().trim().min(1).default(DEFAULT_HOST),
  port: z.int().min(1).max(65_535).default(DEFAULT_PORT),
});

export type Address = z.infer<typeof schema>;

export async function readEndpoint(haruHome: string): Promise<Connection<Address> | undefined> {
  return (await readConnections(haruHome, "endpoint", schema))[0];
}

export function urlOf({ host, port }: Address): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}/v1`;
}
