import type { Extension } from "../extension.ts";

export function createPluginCommands(): Extension {
  return {};
}
