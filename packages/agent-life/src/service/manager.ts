import { hash } from "node:crypto";
import { join } from "node:path";
import { locateHomes, realOrSame } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import { launchd } from "./launchd.ts";
import { onPath } from "./programs.ts";
import { systemd } from "./systemd.ts";
import type { Manager } from "./types.ts";

/** This machine's service manager, if it has one. Finding it runs nothing. */
export function managerFor({ haruHome, env }: Home, signal: AbortSignal): Manager | undefined {
  const real = realOrSame(haruHome);
  const isUsual = real === realOrSame(join(locateHomes(env).userHome, ".haru"));
  const name = isUsual ? "haru" : `haru-${hash("sha256", real).slice(0, 8)}`;
  if (onPath("launchctl", env).length > 0) return launchd(name, env, signal);
  return onPath("systemctl", env).length > 0 ? systemd(name, env, signal) : undefined;
}
