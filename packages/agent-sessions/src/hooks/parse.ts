import { EVENTS } from "./events.ts";
import type { HookGroup } from "./schema.ts";
import type { ConfiguredHook } from "./types.ts";

/** Reads a `hooks` value from a plugin or from front matter. Throws if it is malformed. Unknown events are left out. */
export async function parseHooks(value: unknown, source: string): Promise<ConfiguredHook[]> {
  const { claudeSettingsSchema } = await import("../settings/schemas.ts");
  const parsed = claudeSettingsSchema.safeParse({ hooks: value });
  const [issue] = parsed.error?.issues ?? [];
  if (issue) throw new Error(`${source}: ${issue.path.join(".")}: ${issue.message}`);
  return EVENTS.flatMap((event) => {
    const groups = (parsed.data?.hooks?.[event] ?? []) as HookGroup[];
    return groups.flatMap(({ matcher, hooks }) => hooks.map((handler) => ({ event, matcher, handler, source })));
  });
}
