import { EFFORTS, isJsonObject, isRole } from "@haru/agent-core";
import type { Layer } from "./layers.ts";
import { SERVER_KEYS } from "./merge-servers.ts";
import type { Merging } from "./merging.ts";
import { DEFAULT_MAX_TURNS, type Settings } from "./settings.ts";

const SHARED_KEYS = ["model", "effortLevel", "claudeMdExcludes"];
/** The keys of `optionalSchemas`. */
const OPTIONAL_KEYS = [
  "statusLine",
  "theme",
  "tui",
  "language",
  "agent",
  "skillOverrides",
  "disableSkillShellExecution",
  "enabledPlugins",
  "extraKnownMarketplaces",
  "pluginConfigs",
];
const HARU_KEYS = [
  ...SHARED_KEYS,
  ...OPTIONAL_KEYS,
  "enterKey",
  "mouse",
  "notifications",
  "searxngUrl",
  "memory",
  "connections",
  "dailyBudgetUsd",
  "providers",
  "models",
  "context",
  "maxTurns",
  "maxBudgetUsd",
  "firstEventTimeoutMs",
  "idleTimeoutMs",
  "maxAttempts",
  "retryDelayMs",
];
const MERGED_ELSEWHERE = ["$schema", "version", "permissions", "hooks", "disableAllHooks", "env", ...SERVER_KEYS];
/** Endpoints, and what a plugin is given, never come from a project. */
const USER_ONLY = ["providers", "searxngUrl", "memory", "connections", "dailyBudgetUsd", "pluginConfigs"];
const MANAGED_LOCKS = ["allowManagedHooksOnly", "allowManagedPermissionRulesOnly"];
const MANAGED_ONLY = ["strictKnownMarketplaces", "blockedMarketplaces"];
/** These name programs to run. Each plugin or marketplace is trusted by itself. */
const PROGRAM_LISTS = ["enabledPlugins", "extraKnownMarketplaces"];

/** Everything but permissions, hooks and `env`. */
export async function mergeValues(merging: Merging): Promise<Settings> {
  const { layers, trust, notices } = merging;
  let settings: Settings = {};
  for (const layer of layers) {
    for (const [written, value] of Object.entries(layer.values)) {
      const key = written === "additionalMarketplaces" ? "extraKnownMarketplaces" : written;
      if (MERGED_ELSEWHERE.includes(key) || value === null) continue;
      if (layer.owner === "managed" && MANAGED_LOCKS.includes(key)) continue;
      if (layer.owner === "managed" && MANAGED_ONLY.includes(key)) {
        settings = merged(settings, { [key]: value }) as Settings;
      } else if (layer.owner === "project" && USER_ONLY.includes(key)) {
        notices.unused(layer.path, `${key} in a project`);
      } else if (!(await isHonoured(layer, key, value))) {
        const isKnown = SHARED_KEYS.includes(key) || OPTIONAL_KEYS.includes(key);
        notices.unused(layer.path, isKnown ? `${key} ${JSON.stringify(value)}` : key);
      } else if (PROGRAM_LISTS.includes(key)) {
        settings = await withPrograms(merging, layer, key, value as object, settings);
      } else if (tightens(settings, key, value) || (await trust.admits(layer, { label: key, value }))) {
        const added = key === "model" ? modelSettings(settings, layer, String(value)) : { [key]: value };
        settings = merged(settings, added) as Settings;
      }
    }
  }
  return settings;
}

async function isHonoured({ format }: Layer, key: string, value: unknown): Promise<boolean> {
  if (format === "haru") return HARU_KEYS.includes(key);
  if (OPTIONAL_KEYS.includes(key)) {
    const { optionalSchemas } = await import("./schemas.ts");
    return optionalSchemas[key as keyof typeof optionalSchemas].safeParse(value).success;
  }
  if (key === "model") return /^(sonnet|opus|haiku|claude-[\w.-]+)(\[1m\])?$/.test(String(value));
  if (key === "effortLevel") return EFFORTS.some((effort) => effort === value);
  return SHARED_KEYS.includes(key);
}

/** Each entry is taken whole. Turning a plugin off needs trust too, since its hooks may be the user's guards. */
async function withPrograms(
  { trust }: Merging,
  layer: Layer,
  key: string,
  items: object,
  settings: Settings,
): Promise<Settings> {
  const programs: Record<string, unknown> = { ...(settings[key as keyof Settings] as object) };
  for (const [name, item] of Object.entries(items)) {
    const changesNothing = item === programs[name] || (layer.owner === "project" && !item && !programs[name]);
    if (!changesNothing && (await trust.admits(layer, { label: `${key} ${name}`, value: item }))) programs[name] = item;
  }
  return Object.keys(programs).length > 0 ? { ...settings, [key]: programs } : settings;
}

function tightens(settings: Settings, key: string, value: unknown): boolean {
  if (key === "disableSkillShellExecution") return value === true;
  if (key === "maxTurns") return Number(value) <= (settings.maxTurns ?? DEFAULT_MAX_TURNS);
  if (key === "maxBudgetUsd") return Number(value) <= (settings.maxBudgetUsd ?? Number.POSITIVE_INFINITY);
  if (key !== "effortLevel") return false;
  const rank = (effort: unknown): number => (EFFORTS as readonly unknown[]).indexOf(effort);
  return rank(value) <= rank(settings.effortLevel ?? "medium");
}

/** Only a model that one of haru's own files names in full can change the provider. */
function modelSettings(settings: Settings, layer: Layer, name: string): Settings {
  if (layer.format === "claude") return { anthropicModel: name };
  const staysWithProvider = settings.model !== undefined && isRole(name.trim().toLowerCase());
  const chosen = staysWithProvider ? { modelRole: name } : { model: name, modelRole: undefined };
  return { ...chosen, anthropicModel: undefined };
}

/** Objects merge key by key, arrays are united, and otherwise the stronger value wins. */
function merged(weaker: unknown, stronger: unknown): unknown {
  if (Array.isArray(weaker) && Array.isArray(stronger)) return [...new Set([...weaker, ...stronger])];
  if (!isJsonObject(weaker) || !isJsonObject(stronger)) return stronger;
  const changed = Object.entries(stronger).map(([key, value]) => [key, merged(weaker[key], value)]);
  return { ...weaker, ...Object.fromEntries(changed) };
}
