import { EVENTS, UNFIRED_EVENTS } from "../hooks/events.ts";
import { describeHandler, type Handler, isGuard, unsupportedKind } from "../hooks/handler.ts";
import type { HookGroup } from "../hooks/schema.ts";
import type { ConfiguredHook } from "../hooks/types.ts";
import type { Layer } from "./layers.ts";
import { isLocked, type Merging } from "./merging.ts";
import type { Wish } from "./trust.ts";

export async function mergeHooks(merging: Merging): Promise<{ hooks: ConfiguredHook[]; allowsHooks: boolean }> {
  if (isLocked(merging, "disableAllHooks")) return { hooks: [], allowsHooks: false };
  const managedOnly = isLocked(merging, "allowManagedHooksOnly") || (await areDisabled(merging));
  const hooks: ConfiguredHook[] = [];
  for (const layer of merging.layers) {
    if (managedOnly && layer.owner !== "managed") continue;
    for (const [event, groups] of Object.entries(layer.values.hooks ?? {})) {
      if (EVENTS.some((known) => known === event)) {
        hooks.push(...(await admitted(merging, layer, event, groups as HookGroup[])));
      } else if (UNFIRED_EVENTS.includes(event)) merging.notices.unused(layer.path, `${event} hooks`);
      else merging.notices.warn(`${layer.path}: there is no hook event ${JSON.stringify(event)}, so it is skipped.`);
    }
  }
  return { hooks, allowsHooks: !managedOnly };
}

async function areDisabled({ layers, trust }: Merging): Promise<boolean> {
  let disabled = false;
  for (const layer of layers) {
    const value = layer.values.disableAllHooks;
    if (typeof value !== "boolean" || value === disabled) continue;
    if (await trust.admits(layer, { label: "disableAllHooks", value })) disabled = value;
  }
  return disabled;
}

async function admitted(merging: Merging, layer: Layer, event: string, groups: HookGroup[]): Promise<ConfiguredHook[]> {
  const hooks: ConfiguredHook[] = [];
  for (const { matcher, hooks: handlers } of groups) {
    for (const handler of handlers) {
      const kind = unsupportedKind(event, handler);
      if (kind) merging.notices.unused(layer.path, `${kind} yet`);
      if (await merging.trust.admits(layer, hookWish({ event, matcher, handler }))) {
        hooks.push({ event, matcher, handler, source: layer.path });
      }
    }
  }
  return hooks;
}

export function hookWish({ event, matcher, ...hook }: Pick<ConfiguredHook, "event" | "matcher" | "handler">): Wish {
  const handler = hook.handler as Handler;
  const details = [
    handler.type === "command" ? "" : handler.type,
    handler.type === "http" && handler.allowedEnvVars?.length ? `sends ${handler.allowedEnvVars.join(", ")}` : "",
    (handler.type === "prompt" || handler.type === "agent") && handler.model ? `asks ${handler.model}` : "",
  ].filter(Boolean);
  return {
    label: `hook ${event}${matcher ? ` (${matcher})` : ""}`,
    value: handler,
    shown: (details.length > 0 ? `[${details.join("; ")}] ` : "") + describeHandler(handler),
    isGuard: isGuard(event, handler),
  };
}
