import { compileMatcher, matchedValue } from "./events.ts";
import type { Handler } from "./handler.ts";
import type { HookRunner } from "./runner.ts";
import type { ConfiguredHook, HookEvent, HookOutcome, Hooks, HooksOptions } from "./types.ts";

export function createHooks(options: HooksOptions): Hooks {
  let runner: HookRunner | undefined;
  let current = options.hooks;
  const closing = new AbortController();

  return {
    list: () => current,
    add(hooks: ConfiguredHook[]): () => void {
      current = [...current, ...hooks];
      return () => {
        current = current.filter((hook) => !hooks.includes(hook));
      };
    },
    async run(event: HookEvent, signal: AbortSignal): Promise<HookOutcome> {
      const handlers = await handlersFor(event, current, options);
      if (handlers.length > 0 && !runner) {
        const { HookRunner } = await import("./runner.ts");
        runner ??= new HookRunner(options, closing.signal);
      }
      return runner ? runner.run(event, handlers, signal) : { context: [] };
    },
    async close(): Promise<void> {
      closing.abort();
      await runner?.close();
    },
  };
}

async function handlersFor(event: HookEvent, hooks: ConfiguredHook[], { matches }: HooksOptions): Promise<Handler[]> {
  const value = matchedValue(event);
  const chosen = new Map<string, Handler>();
  for (const hook of hooks) {
    if (hook.event !== event.name || (value !== undefined && !compileMatcher(hook.matcher)(value))) continue;
    const handler = hook.handler as Handler;
    if (handler.if !== undefined) {
      // When in doubt, a guard runs.
      const applies =
        "call" in event && (await matches(handler.if, event.call.name, event.call.input).catch(() => true));
      if (!applies) continue;
    }
    chosen.set(identityOf(handler), handler);
  }
  return [...chosen.values()];
}

/** Handlers that do the same thing run once, wherever they were written. */
function identityOf(handler: Handler): string {
  const fields = Object.entries(handler).filter(([key]) => !["if", "timeout", "statusMessage"].includes(key));
  return JSON.stringify(fields.sort(([one], [other]) => one.localeCompare(other)));
}
