import type { BuiltIn, Programs } from "./types.ts";

/**
 * Only the user's own folder is read: a project cannot bring a program skill. `above` gives the built-in skills that
 * themselves look at the others.
 */
export function createPrograms(
  haruHome: string,
  warn: (text: string) => void,
  above: () => Promise<BuiltIn[]> = async () => [],
): Programs {
  let listing: Promise<Programs> | undefined;
  return {
    async list(locale) {
      listing ??= Promise.all([import("./listing.ts"), above()]).then(([{ createListing }, more]) =>
        createListing(haruHome, warn, more),
      );
      return (await listing).list(locale);
    },
  };
}
