import type { Layer } from "./layers.ts";
import type { Notices } from "./notices.ts";
import type { Trust } from "./trust.ts";

/** What each part of the merge works from. */
export interface Merging {
  /** Weakest first. */
  layers: Layer[];
  trust: Trust;
  notices: Notices;
}

export function isLocked({ layers }: Merging, key: string): boolean {
  return layers.some((layer) => layer.owner === "managed" && layer.values[key] === true);
}
