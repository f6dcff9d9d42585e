import { join, relative } from "node:path";
import { isInside } from "@haru/agent-core";
import type { Host } from "../host.ts";
import type { CommandResult } from "./command.ts";

export const UNCHANGED: CommandResult = { text: "Nothing was changed." };

/** A path as its owner would write it. Anything else, such as a flag's name, stays as it is. */
export function shortPath(path: string, { setup: { cwd, homes } }: Host): string {
  if (!path.startsWith("/")) return path;
  if (cwd !== homes.userHome && cwd !== path && isInside(cwd, path)) return relative(cwd, path);
  return isInside(homes.userHome, path) ? join("~", relative(homes.userHome, path)) : path;
}
