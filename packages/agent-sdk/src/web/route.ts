import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { isPrivateHost } from "@haru/agent-sessions";

/** Gives the addresses of a name. */
export type Resolver = (name: string) => Promise<string[]>;

/** How one host is reached, decided once for a fetch and its redirects. */
export interface Route {
  /** The only addresses that a direct connection may go to. */
  addresses: string[];
  /** Where a name that looked public really leads, if the user has to know. */
  leadsTo?: string;
  proxyFor(url: URL): URL | undefined;
}

type Env = Record<string, string | undefined>;

export const systemResolver: Resolver = async (name) =>
  (await lookup(name, { all: true })).map(({ address }) => address);

export async function routeTo(url: URL, env: Env, resolve: Resolver): Promise<Route> {
  const host = bareHost(url);
  const addresses = isIP(host) ? [host] : await resolve(host).catch((): string[] => []);
  const inside = addresses.toSorted().find(isPrivateHost);
  // A proxy would take a private address to mean a place in its own network.
  const proxyFor = (target: URL): URL | undefined => (inside ? undefined : proxyIn(env, target));
  if (addresses.length === 0 && !proxyFor(url)) throw new Error(`No address was found for ${host}.`);
  if (isPrivateHost(host)) return { addresses, proxyFor };
  if (inside) return { addresses, proxyFor, leadsTo: `the private address ${inside}` };
  return { addresses, proxyFor, ...(addresses.length === 0 && { leadsTo: "an address that only the proxy knows" }) };
}

/** Without the brackets of an IPv6 address. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === "https:" ? 443 : 80);
}

function proxyIn(env: Env, url: URL): URL | undefined {
  const variable = (name: string): string => (env[name] || env[name.toUpperCase()] || "").trim();
  const name = [`${url.protocol.slice(0, -1)}_proxy`, "all_proxy"].find(variable);
  const exempts = (entry: string): boolean => {
    const suffix = `.${entry.toLowerCase().replace(/^\*?\./, "")}`;
    return entry === "*" || [`.${url.hostname}`, `.${url.hostname}:${portOf(url)}`].some((own) => own.endsWith(suffix));
  };
  const exempted = variable("no_proxy").match(/[^\s,]+/g) ?? [];
  if (!name || exempted.some(exempts)) return undefined;
  const proxy = URL.parse(variable(name).includes("://") ? variable(name) : `http://${variable(name)}`);
  // Going direct instead would send traffic where the user said that it must not go.
  if (!proxy || !/^https?:$/.test(proxy.protocol))
    throw new Error(`${name.toUpperCase()} must be an HTTP or HTTPS proxy.`);
  return proxy;
}
