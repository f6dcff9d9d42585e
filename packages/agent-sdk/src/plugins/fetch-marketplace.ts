import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "@haru/agent-core";
import { updateJsonFile } from "@haru/agent-sessions";
import type { PluginContext } from "./context.ts";
import { MAX_JSON_MIB } from "./files.ts";
import { checkOut } from "./git.ts";
import { pluginsPath } from "./layout.ts";
import { findMarketplaces, type Marketplace, readCatalogueAt } from "./marketplaces.ts";
import { knownFile } from "./records.ts";
import type { FetchedSource, MarketplaceSource } from "./schemas.ts";
import { describeSource, gitUrlOf, identityOf, isBarred } from "./sources.ts";
import { Stage } from "./staging.ts";
import { withStore } from "./store-lock.ts";
import { withoutCredentials } from "./text.ts";

/** Fetches a marketplace, checks it and records it. It keeps `knownAs`; a new one takes the name that it gives itself. */
export function fetchMarketplace(
  context: PluginContext,
  source: FetchedSource,
  knownAs?: string,
): Promise<Marketplace> {
  const { haruHome } = context.homes;
  checkAllowed(context, source);
  return Stage.use(context, async (stage) => {
    const { path, commit } = await obtain(stage, source);
    const catalogue = await readCatalogueAt(path, source).catch((error: unknown) => {
      const why = messageOf(error)
        .replace(`${path}/`, "")
        .replace(`${dirname(path)}/`, "");
      throw new Error(`${describeSource(source)}: ${why}`);
    });
    const name = knownAs ?? catalogue.name;
    const isInPlace = source.source === "file" || source.source === "directory";
    const location = isInPlace ? path : pluginsPath(haruHome, "marketplaces", name);
    const lastUpdated = new Date().toISOString();

    context.signal.throwIfAborted();
    await withStore(haruHome, async () => {
      if (knownAs === undefined) await checkName(context, name, source);
      if (!isInPlace) {
        await mkdir(dirname(location), { recursive: true });
        // After a kill between these two, the marketplace counts as not fetched, and is fetched when it is needed.
        if (existsSync(location)) await rename(location, join(stage.folder, "replaced"));
        await rename(path, location);
      }
      const record = { source, installLocation: location, lastUpdated, gitCommitSha: commit };
      await updateJsonFile(knownFile(haruHome), (known) => ({ ...known, [name]: record }));
    });
    return { name, owner: "haru", source, location, commit, lastUpdated };
  });
}

export function checkAllowed({ configuration }: PluginContext, source: MarketplaceSource): void {
  if (isBarred(source, configuration.settings)) {
    throw new Error(`The managed settings do not allow the marketplace ${describeSource(source)}.`);
  }
}

/** Under another's name, a marketplace would supply the updates of that one's plugins. */
async function checkName(context: PluginContext, name: string, source: MarketplaceSource): Promise<void> {
  if (name.toLowerCase() === "inline") throw new Error("The name inline is kept for --plugin-dir.");
  const known = await findMarketplaces(context, () => {});
  const taken = known.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (taken && (taken.name !== name || identityOf(taken.source) !== identityOf(source))) {
    throw new Error(`There is already a marketplace ${taken.name}, from ${describeSource(taken.source)}.`);
  }
}

async function obtain(stage: Stage, source: FetchedSource): Promise<{ path: string; commit?: string }> {
  if (source.source === "url") return { path: await download(stage, source.url, source.headers) };
  if (source.source !== "git" && source.source !== "github") return { path: source.path };
  const { folder, commit } = await checkOut(stage, { url: gitUrlOf(source), ref: source.ref }, true);
  return { path: folder, commit };
}

async function download(stage: Stage, address: string, given: Record<string, string> = {}): Promise<string> {
  const shown = withoutCredentials(address);
  if (!/^https?:/i.test(address) || !URL.canParse(address)) throw new Error(`${shown} is not an https or http URL.`);
  const url = new URL(address);
  const headers = new Headers(given);
  if (url.username || url.password) {
    const login = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
    headers.set("authorization", `Basic ${login.toString("base64")}`);
    url.username = url.password = "";
  }
  stage.context.progress(`Fetching ${shown}`);
  // A redirect would carry the user's own headers to another host.
  const redirect = Object.keys(given).length > 0 ? "error" : "follow";
  const response = await fetch(url, { headers, redirect, signal: stage.signal }).catch((error: unknown) => {
    stage.signal.throwIfAborted();
    throw new Error(`Cannot fetch ${shown}: ${withoutCredentials(messageOf(error))}`);
  });
  if (!response.ok) throw new Error(`${shown} answered with status ${response.status}.`);

  const pieces: Uint8Array[] = [];
  let bytes = 0;
  for await (const piece of response.body ?? []) {
    bytes += piece.length;
    if (bytes > MAX_JSON_MIB * 2 ** 20) throw new Error(`${shown} is larger than ${MAX_JSON_MIB} MiB.`);
    pieces.push(piece);
  }
  const path = join(stage.folder, "marketplace.json");
  await writeFile(path, Buffer.concat(pieces));
  return path;
}
