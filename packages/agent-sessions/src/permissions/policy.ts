import { relative } from "node:path";
import type { Tier } from "@haru/agent-core";
import type { PermissionMode } from "./modes.ts";
import { isInside, realTarget } from "./paths.ts";
import { isProtected } from "./protected-paths.ts";

export interface Places {
  project: string;
  haruHome: string;
  /** This session's saved tool output, which the model may read back. */
  outputDir: string;
}

export interface Action {
  tier: Tier;
  /** Undefined when the tool does not say what it touches. */
  paths: string[] | undefined;
}

export interface Permission {
  verdict: "allow" | "ask" | "deny";
  reason: string;
  /** An edit that `acceptEdits` would allow. */
  isPlainEdit?: boolean;
}

export async function permit(action: Action, mode: PermissionMode, places: Places): Promise<Permission> {
  if (mode === "bypassPermissions") return { verdict: "allow", reason: "permissions are bypassed" };
  const { tier, paths } = action;
  if (tier === "read") return permitRead(paths ?? [], places);
  if (tier === "destructive" || !paths) return { verdict: "ask", reason: "it can change anything that you can" };
  if (paths.length === 0) return { verdict: "allow", reason: "it touches no file" };
  if (mode === "plan") return { verdict: "deny", reason: "plan mode allows no edits" };
  return permitWrite(paths, mode, places);
}

async function permitRead(paths: string[], places: Places): Promise<Permission> {
  if (paths.length === 0) return { verdict: "allow", reason: "it only reads" };
  const { project, haruHome, outputDir } = await realPlaces(places);
  for (const path of paths) {
    const target = await realTarget(path);
    if (isInside(outputDir, target)) continue;
    if (!isInside(project, target)) return { verdict: "ask", reason: `${target} is outside the project` };
    if (isInside(haruHome, target) || isInside(target, haruHome)) {
      return { verdict: "ask", reason: `it can reach ${haruHome}, which holds your keys and sessions` };
    }
  }
  return { verdict: "allow", reason: "it reads inside the project" };
}

async function permitWrite(paths: string[], mode: PermissionMode, places: Places): Promise<Permission> {
  const { project, haruHome } = await realPlaces(places);
  for (const path of paths) {
    const target = await realTarget(path);
    if (!isInside(project, target)) return { verdict: "ask", reason: `${target} is outside the project` };
    if (
      isInside(haruHome, target) ||
      isProtected(relative(project, target)) ||
      isProtected(relative(places.project, path))
    ) {
      return {
        verdict: "ask",
        reason: `${relative(project, target)} is protected: it can run code or change settings`,
      };
    }
  }
  if (mode === "acceptEdits") return { verdict: "allow", reason: "edits inside the project are accepted" };
  return { verdict: "ask", reason: "it changes a file", isPlainEdit: true };
}

async function realPlaces(places: Places): Promise<Places> {
  const [project, haruHome, outputDir] = await Promise.all([
    realTarget(places.project),
    realTarget(places.haruHome),
    realTarget(places.outputDir),
  ]);
  return { project, haruHome, outputDir };
}
