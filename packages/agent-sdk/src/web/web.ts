import type { Extension } from "../extension.ts";
import type { Host } from "../host.ts";

export function createWeb(_host: Host): Extension {
  return {};
}
