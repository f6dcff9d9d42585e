import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ConfigError, expandHome, isJsonObject } from "@haru/agent-core";
import type { Settings } from "@haru/agent-sessions";
import { isFolder } from "./files.ts";
import type { PluginPlace } from "./layout.ts";
import { type Entry, type FetchedSource, type MarketplaceSource, marketplaceSourceSchema } from "./schemas.ts";
import { withoutCredentials } from "./text.ts";

export const CATALOGUE = ".claude-plugin/marketplace.json";

const REPOSITORY = /^\w[\w.-]*\/[\w.-]+$/;

/** Reads what the user typed after `marketplace add`. */
export function parseSource(typed: string, place: PluginPlace): FetchedSource {
  const [, address = "", ref] = /^(.*?)(?:#(.+))?$/s.exec(typed) ?? [];
  if (/^(https?|file|ssh|git):\/\//i.test(address) || /^[\w.-]+@[\w.-]+:/.test(address)) {
    const isFile = /^https?:\/\/[^?]*\.json(\?|$)/i.test(address);
    return isFile ? { source: "url", url: address } : { source: "git", url: address, ref };
  }
  const path = absolutePath(typed, place);
  if (isFolder(path)) return { source: "directory", path };
  if (existsSync(path)) {
    return path.endsWith(`/${CATALOGUE}`)
      ? { source: "directory", path: dirname(dirname(path)) }
      : { source: "file", path };
  }
  const [, repo = "", version] = /^(.*?)(?:[@#](.+))?$/s.exec(typed) ?? [];
  if (REPOSITORY.test(repo)) return { source: "github", repo, ref: version };
  throw new ConfigError(`${withoutCredentials(typed)} is not owner/repo, a git or JSON URL, or a path that exists.`);
}

export function absolutePath(path: string, { cwd, homes }: Pick<PluginPlace, "cwd" | "homes">): string {
  return resolve(cwd, expandHome(path, homes.userHome));
}

/** `owner/repo` stands for a repository on GitHub. */
export function gitUrlOf(source: { repo: string } | { url: string }): string {
  const address = "repo" in source ? source.repo : source.url;
  return REPOSITORY.test(address) ? `https://github.com/${address.replace(/\.git$/, "")}.git` : address;
}

export function describeSource(source: MarketplaceSource | Entry["source"]): string {
  if (typeof source === "string") return source;
  if ("package" in source) return `npm ${source.package}${source.version ? `@${source.version}` : ""}`;
  if (!("repo" in source || "url" in source)) return "path" in source ? source.path : source.source;
  const address = withoutCredentials("repo" in source ? source.repo : source.url);
  const version = ("sha" in source && source.sha?.slice(0, 12)) || ("ref" in source && source.ref);
  return `${address}${version ? `#${version}` : ""}${"path" in source && source.path ? ` ${source.path}` : ""}`;
}

/** The same for every way of writing one repository, file or folder. */
export function identityOf(source: MarketplaceSource): string {
  if (source.source === "settings") return "settings";
  if (!("repo" in source || "url" in source)) return resolve(source.path);
  return withoutCredentials(gitUrlOf(source))
    .replace(/^[\w.-]+@([\w.-]+):/, "$1/")
    .replace(/^\w+:\/\/|(\.git)?\/*$/g, "")
    .toLowerCase();
}

/** Whether the machine's managed settings rule a marketplace out. A source that is not known is on no list. */
export function isBarred(source: MarketplaceSource | undefined, settings: Settings): boolean {
  const { strictKnownMarketplaces: allowed, blockedMarketplaces: blocked } = settings;
  const isOn = (list: unknown): boolean =>
    source !== undefined && Array.isArray(list) && list.some((rule) => matches(rule, source));
  return isOn(blocked) || (allowed !== undefined && !isOn(allowed));
}

function matches(rule: unknown, source: MarketplaceSource): boolean {
  if (!isJsonObject(rule)) return false;
  const identity = identityOf(source);
  const isLocal = identity.startsWith("/");
  if (typeof rule.pathPattern === "string") return isLocal && new RegExp(rule.pathPattern).test(identity);
  if (typeof rule.hostPattern === "string") {
    return !isLocal && new RegExp(rule.hostPattern).test(identity.split(/[:/]/)[0] ?? "");
  }
  const named = marketplaceSourceSchema.safeParse(rule).data;
  if (!named || identityOf(named) !== identity) return false;
  return !("ref" in named) || ("ref" in source && source.ref === named.ref);
}
