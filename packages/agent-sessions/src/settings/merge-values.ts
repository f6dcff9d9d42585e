import { EFFORTS, isJsonObject, isRole } from "@haru/agent-core";
import type { Layer } from "./layers.ts";
import type { Merging } from "./merging.ts";
import { DEFAULT_MAX_TURNS, type Settings } from "./settings.ts";

const SHARED_KEYS = ["model", "effortLevel", "claudeMdExcludes"];
const HARU_KEYS = [
  ...SHARED_KEYS,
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
const MERGED_ELSEWHERE = ["$schema", "permissions", "hooks", "disableAllHooks", "env"];
const MANAGED_LOCKS = ["allowManagedHooksOnly", "allowManagedPermissionRulesOnly"];
/** These name programs to run. Each server, plugin or marketplace is trusted by itself. */
const PROGRAM_LISTS = ["mcpServers", "enabledPlugins", "extraKnownMarketplaces"];

/** Everything but permissions, hooks and `env`. */
export async function mergeValues(merging: Merging): Promise<Settings> {
  const { layers, trust, notices } = merging;
  let settings: Settings = {};
  for (const layer of layers) {
    for (const [key, value] of Object.entries(layer.values)) {
      if (MERGED_ELSEWHERE.includes(key) || value === null) continue;
      if (layer.owner === "managed" && MANAGED_LOCKS.includes(key)) continue;
      if (layer.owner === "project" && key === "providers") {
        notices.unused(layer.path, "providers in a project");
      } else if (!isHonoured(layer, key, value)) {
        notices.unused(layer.path, SHARED_KEYS.includes(key) ? `${key} ${JSON.stringify(value)}` : key);
        await askForPrograms(merging, layer, key, value);
      } else if (tightens(settings, key, value) || (await trust.admits(layer, { label: key, value }))) {
        const added = key === "model" ? modelSettings(settings, layer, String(value)) : { [key]: value };
        settings = merged(settings, added) as Settings;
      }
    }
  }
  return settings;
}

function isHonoured({ format }: Layer, key: string, value: unknown): boolean {
  if (format === "haru") return HARU_KEYS.includes(key);
  if (key === "model") return /^(sonnet|opus|haiku|claude-[\w.-]+)(\[1m\])?$/.test(String(value));
  if (key === "effortLevel") return EFFORTS.some((effort) => effort === value);
  return SHARED_KEYS.includes(key);
}

async function askForPrograms({ trust }: Merging, layer: Layer, key: string, value: unknown): Promise<void> {
  if (key === "statusLine") await trust.admits(layer, { label: key, value });
  if (!PROGRAM_LISTS.includes(key) || !isJsonObject(value)) return;
  for (const [name, item] of Object.entries(value)) {
    if (item !== false) await trust.admits(layer, { label: `${key} ${name}`, value: item });
  }
}

function tightens(settings: Settings, key: string, value: unknown): boolean {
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
