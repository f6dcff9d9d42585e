import { isJsonObject, meantBy, messageOf } from "@haru/agent-core";
import type { PluginContext } from "./context.ts";
import { checkAllowed, fetchMarketplace } from "./fetch-marketplace.ts";
import { splitId } from "./layout.ts";
import {
  type Catalogue,
  entryNamed,
  findMarketplaces,
  type Marketplace,
  readCatalogue,
  usableEntries,
} from "./marketplaces.ts";
import type { Entry } from "./schemas.ts";
import { isBarred } from "./sources.ts";

/** A plugin that a marketplace lists. */
export interface Offer {
  id: string;
  marketplace: Marketplace;
  catalogue: Catalogue;
  entry: Entry;
}

/** What the marketplaces that have been fetched list. Contacts nothing. */
export async function listOffers(context: PluginContext): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const marketplace of await findMarketplaces(context, context.warn)) {
    if (isBarred(marketplace.source, context.configuration.settings)) continue;
    const catalogue = await catalogueOrWarning(context, marketplace);
    if (!catalogue) continue;
    for (const entry of usableEntries(catalogue, context.warn)) {
      offers.push({ id: `${entry.name}@${marketplace.name}`, marketplace, catalogue, entry });
    }
  }
  return offers;
}

/** Finds `name` or `name@marketplace`. A marketplace that is named here is fetched if it has not been. */
export async function findOffer(context: PluginContext, typed: string): Promise<Offer> {
  const { name, marketplace: wanted } = splitId(typed);
  const searched = wanted ? [await marketplaceNamed(context, wanted)] : await findMarketplaces(context, context.warn);
  const offers: Offer[] = [];
  const names: string[] = [];
  for (let marketplace of searched) {
    const { source, location } = marketplace;
    if (wanted && !location && source.source !== "settings") {
      marketplace = await fetchMarketplace(context, source, marketplace.name);
    }
    const catalogue = await (wanted ? readCatalogue(marketplace) : catalogueOrWarning(context, marketplace));
    const entry = catalogue && followRenames(catalogue, name);
    if (entry) offers.push({ id: `${entry.name}@${marketplace.name}`, marketplace, catalogue, entry });
    for (const listed of catalogue?.plugins ?? []) if (isJsonObject(listed)) names.push(String(listed.name));
  }
  const [offer, other] = offers;
  if (other) throw new Error(`Say which: ${offers.map(({ id }) => id).join(", ")}.`);
  if (searched.length === 0) throw new Error(`There is no marketplace yet. ${howToAdd(context)}`);
  const meant = !offer && meantBy(name, names);
  if (meant) throw new Error(`There is no plugin ${typed}. Did you mean ${meant}?`);
  if (!offer) throw new Error(`There is no plugin ${typed}. ${context.command} list --available shows them all.`);
  checkAllowed(context, offer.marketplace.source);
  return offer;
}

export async function marketplaceNamed(context: PluginContext, name: string): Promise<Marketplace> {
  const found = (await findMarketplaces(context, context.warn)).find((each) => each.name === name);
  if (!found) throw new Error(`There is no marketplace ${name}. ${howToAdd(context)}`);
  return found;
}

export function howToAdd({ command }: PluginContext): string {
  return `Add one with ${command} marketplace add owner/repo.`;
}

export function catalogueOrWarning(context: PluginContext, marketplace: Marketplace): Promise<Catalogue | undefined> {
  return readCatalogue(marketplace).catch((error: unknown) => {
    context.warn(`The marketplace ${marketplace.name} cannot be read. ${messageOf(error)}`);
    return undefined;
  });
}

function followRenames(catalogue: Catalogue, first: string): Entry | undefined {
  const tried = new Set<string>();
  for (let name: string | null | undefined = first; name && !tried.has(name); name = catalogue.renames.get(name)) {
    const entry = entryNamed(catalogue, name);
    if (entry) return entry;
    tried.add(name);
  }
  return undefined;
}
