import type { Environment } from "@haru/agent-sdk";
import type { Programs } from "./types.ts";

/** Only the user's own folder is read: a project cannot bring a program skill. */
export function createPrograms(place: { haruHome: string; env: Environment; warn(text: string): void }): Programs {
  let listing: Promise<Programs> | undefined;
  return {
    async list(locale) {
      listing ??= import("./listing.ts").then(({ createListing }) => createListing(place.haruHome, place.warn));
      return (await listing).list(locale);
    },
  };
}
