import { messageOf } from "@haru/agent-core";
import { type PluginPlace, splitId } from "./layout.ts";
import { type Catalogue, entryNamed, everyMarketplace, type Marketplace, readCatalogue } from "./marketplaces.ts";
import { type Contents, readPlugin } from "./read-plugin.ts";
import { type Copy, findCopies, isForUser } from "./records.ts";
import { checked, type Entry, entrySchema } from "./schemas.ts";
import { isBarred } from "./sources.ts";

/** An installed plugin, with either its contents or why they cannot be read. */
export interface Surveyed extends Copy {
  isEnabled: boolean;
  contents?: Contents;
  failure?: string;
}

/** Every plugin that is installed for this project. `wanted` spares reading those that are turned off. */
export async function survey(
  place: PluginPlace,
  warn: (text: string) => void,
  wanted: "all" | "enabled" = "all",
): Promise<Surveyed[]> {
  const { settings } = place.configuration;
  const copies = await findCopies(place, warn);
  const marketplaces = copies.length > 0 ? await everyMarketplace(place, () => {}) : [];
  const catalogues = new Map<Marketplace, Promise<Catalogue | undefined>>();

  async function entryOf({ id, owner, record }: Copy, marketplace?: Marketplace): Promise<Entry | undefined> {
    if (owner === "haru") return record.entry ? checked(entrySchema, record.entry, "Its stored entry") : undefined;
    if (!marketplace) return undefined;
    if (!catalogues.has(marketplace)) catalogues.set(marketplace, readCatalogue(marketplace));
    const catalogue = await catalogues.get(marketplace)?.catch(() => undefined);
    return catalogue && entryNamed(catalogue, splitId(id).name);
  }

  async function examine(copy: Copy): Promise<Surveyed> {
    const setting = settings.enabledPlugins?.[copy.id];
    // A project's copy is on only by the project's settings, which need trust.
    const isEnabled = setting === undefined ? isForUser(copy.record) : setting === true;
    if (!isEnabled && wanted === "enabled") return { ...copy, isEnabled };
    try {
      const named = marketplaces.filter(({ name }) => name === splitId(copy.id).marketplace);
      const marketplace = named.find(({ owner }) => owner === copy.owner);
      if (isBarred((marketplace ?? named[0])?.source, settings)) {
        throw new Error("The managed settings do not allow its marketplace.");
      }
      const contents = await readPlugin(copy.record.installPath, await entryOf(copy, marketplace));
      const isOffByDefault = setting === undefined && contents.about.defaultEnabled === false;
      return { ...copy, isEnabled: isEnabled && !isOffByDefault, contents };
    } catch (error) {
      return { ...copy, isEnabled, failure: messageOf(error) };
    }
  }

  return Promise.all(copies.map(examine));
}
